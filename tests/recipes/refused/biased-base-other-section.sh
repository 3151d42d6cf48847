#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a base lies before another section of an object"}
echo 'static short p[8] = {1, 2}, q[8] = {3, 4};
long f(long i) { return ONE[i - 1]++; } long g(long i) { return OTHER[i - 1]--; }' > x.c
gcc -O2 -fno-pie -fdata-sections -c -DONE=p -DOTHER=q x.c -o a/out
gcc -O2 -fno-pie -fdata-sections -c -DONE=q -DOTHER=p x.c -o b/out
