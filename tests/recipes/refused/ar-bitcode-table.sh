#!/bin/bash
# {"verdict": ["semantic"], "names": ["commands"], "why": "two bitcode members that add to one section change places"}
for n in 1 2; do echo "__attribute__((section(\"commands\"))) const int entry$n = $n;" > u$n.c; done
clang -flto=thin -O1 -c u1.c u2.c
llvm-ar rcsD a/out u1.o u2.o
llvm-ar rcsD b/out u2.o u1.o
