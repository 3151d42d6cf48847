#!/bin/bash
# {"verdict": ["semantic"], "names": ["found a program"], "avoids": ["built in"], "why": "configure finds a program where PATH leads first"}
echo 'const char *text(void) { return TEXT; }' > t.c
gcc -O2 -c t.c -DTEXT='"/bin/sed -e"' -o a/out
gcc -O2 -c t.c -DTEXT='"/usr/bin/sed -e"' -o b/out
