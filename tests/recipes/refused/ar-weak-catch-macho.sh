#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Two copies catch different types; exception tables are found only through an ELF .eh_frame"}

for n in 1 2; do
  [ $n = 1 ] && T=int || T=long
  echo "void work(); inline int guard() { try { work(); } catch ($T) { return 1; } return 0; } int (*use$n)() = guard;" > u$n.cc
done
clang++ --target=arm64-apple-macos13 -O1 -c u1.cc u2.cc
llvm-ar rcsD a/out u1.o u2.o; llvm-ar rcsD b/out u2.o u1.o
