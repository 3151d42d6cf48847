#!/bin/bash
# {"verdict": ["equivalent"], "why": "one string in a mergeable section and in a plain one"}
echo 'const char *release(void) { return "2.7"; }' > t.c
gcc -O2 -c t.c -o a/out
gcc -O2 -fno-merge-constants -c t.c -o b/out
