#!/bin/bash
# {"verdict": ["ordering"], "why": "Both members only refer weakly to hook; neither defines it"}

for n in 1 2; do echo "extern int hook(void) __attribute__((weak)); int f$n(void){ return hook ? hook() : $n; }" > u$n.c; done
x86_64-w64-mingw32-gcc -O2 -c u1.c u2.c; x86_64-w64-mingw32-ar rcD a/out u1.o u2.o; x86_64-w64-mingw32-ar rcD b/out u2.o u1.o
