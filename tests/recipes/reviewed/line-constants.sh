#!/bin/bash
# {"verdict": ["semantic"], "why": "shifted __LINE__ constants are one cause", "names": ["__LINE__"]}
for number in {1..5}; do
    echo "int check$number(int x) { assert(x > $number); return x; }"
done > body
{ echo '#include <assert.h>'; cat body; } > x.c
gcc -O1 -shared -fPIC x.c -o a/out
{ printf '#include <assert.h>\n\n\n'; cat body; } > x.c
gcc -O1 -shared -fPIC x.c -o b/out
