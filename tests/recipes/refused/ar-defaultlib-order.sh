#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Two members that name default libraries change places; the first library that defines a symbol wins"}

for n in 1 2; do printf '#pragma comment(lib, "l%s")\nint used%s;\n' $n $n > u$n.c; done
clang --target=x86_64-pc-windows-msvc -O1 -c u1.c u2.c
llvm-ar rcsD a/out u1.o u2.o; llvm-ar rcsD b/out u2.o u1.o
