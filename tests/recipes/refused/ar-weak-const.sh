#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Two weak copies have equal bytes, and one is constant, so a write to it faults"}

echo '__attribute__((weak)) int limit = 5;' > u1.c; echo '__attribute__((weak)) const int limit = 5;' > u2.c
gcc -O1 -c u1.c u2.c
ar rcsD a/out u1.o u2.o; ar rcsD b/out u2.o u1.o
