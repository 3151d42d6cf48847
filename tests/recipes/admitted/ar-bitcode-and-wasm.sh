#!/bin/bash
# {"verdict": ["ordering"], "why": "members of bitcode and of WebAssembly change places, and only one has a constructor"}
echo 'int one; void note(int); __attribute__((constructor)) static void init(void) { note(1); }' > u1.c
echo 'const char *name(void) { static int calls; return "two" + calls++; }' > u2.c
mkdir a/out b/out
for flag in -flto=thin -flto=full --target=wasm32; do
  clang $flag -O1 -w -c u1.c u2.c
  llvm-ar rcsD "a/out/${flag#*=}.a" u1.o u2.o
  llvm-ar rcsD "b/out/${flag#*=}.a" u2.o u1.o
done
