#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Two bitcode members with constructors change places; they run in the order of the archive"}

for n in 1 2; do echo "int puts(const char *); int used$n; __attribute__((constructor)) static void init$n(void) { puts(\"$n\"); }" > u$n.c; done
clang -flto=thin -O1 -c u1.c u2.c
llvm-ar rcsD a/out u1.o u2.o; llvm-ar rcsD b/out u2.o u1.o
