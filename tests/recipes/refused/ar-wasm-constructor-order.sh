#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Two WebAssembly members with constructors change places; they run in the order of the archive"}

for n in 1 2; do echo "void note(int); int used$n; __attribute__((constructor)) static void init$n(void) { note($n); }" > u$n.c; done
clang --target=wasm32 -O1 -c u1.c u2.c
llvm-ar rcsD a/out u1.o u2.o; llvm-ar rcsD b/out u2.o u1.o
