#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Two slim LTO members of gcc with constructors change places"}

for n in 1 2; do echo "int puts(const char *); int used$n; __attribute__((constructor)) static void init$n(void) { puts(\"$n\"); }" > u$n.c; done
gcc -flto -O1 -c u1.c u2.c
gcc-ar rcsD a/out u1.o u2.o; gcc-ar rcsD b/out u2.o u1.o
