#!/bin/bash
# {"verdict": ["ordering"], "why": "members with equal inline functions that catch, use strings and unwind change places, in each format"}
for n in 1 2; do
  echo "void work(const char *); inline int guard() { try { work(\"x\"); } catch (int) { return 1; } return 0; }
    int (*use$n)() = guard; int own$n(int n) { for (int i = 0; i < $n; i++) work(0); return n * $n; }" > u$n.cc
done
mkdir a/out b/out
for target in x86_64-linux-gnu aarch64-linux-gnu armv7-linux-gnueabihf riscv64-linux-gnu x86_64-w64-mingw32 \
  x86_64-pc-windows-msvc arm64-apple-macos13; do
  clang++ --target=$target -O1 -c u1.cc u2.cc
  llvm-ar rcsD a/out/$target.a u1.o u2.o
  llvm-ar rcsD b/out/$target.a u2.o u1.o
done
