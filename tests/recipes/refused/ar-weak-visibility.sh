#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Two weak copies differ in visibility, so the library that is linked exports the symbol or not"}

echo '__attribute__((weak)) int hook(void) { return 1; }' > u.c
gcc -O1 -fPIC -c u.c -o u1.o; gcc -O1 -fPIC -fvisibility=hidden -c u.c -o u2.o
ar rcsD a/out u1.o u2.o; ar rcsD b/out u2.o u1.o
