#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Two weak copies have equal code, and only one has unwind rules, so an exception passes or aborts"}

echo '__attribute__((weak)) int apply(int (*f)(void)) { return f() + 1; }' > u.c
gcc -O1 -c u.c -o u1.o; gcc -O1 -fno-asynchronous-unwind-tables -c u.c -o u2.o
ar rcsD a/out u1.o u2.o; ar rcsD b/out u2.o u1.o
