#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "two values from memory are exchanged as the arguments of a preserve_none call"}
for side in a:'x, y' b:'y, x'; do
    echo "__attribute__((preserve_none)) long subtract(long, long);
long f(long *p) { long x = p[0], y = p[1]; return subtract(${side#*:}) + 1; }" > f.c
    clang-19 -O2 -c f.c -o "${side%:*}/out"
done
