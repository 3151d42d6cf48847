#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "code points at another entry of the dynamic section"}
echo 'extern char _DYNAMIC[] __attribute__((visibility("hidden"))); char *entry(void) { return _DYNAMIC + AT; }' > x.c
gcc -O2 -fPIC -shared -DAT=16 x.c -o a/out
gcc -O2 -fPIC -shared -DAT=32 x.c -o b/out
