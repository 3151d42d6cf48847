#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a destructor in bitcode passes one in a native member"}
for n in native lto; do echo "int puts(const char *); __attribute__((destructor)) static void fini(void) { puts(\"$n\"); } int $n(void) { return 0; }" > $n.c; done
echo 'int native(void), lto(void); int main(void) { return native() + lto(); }' > main.c
clang-19 -O2 -flto -c lto.c; clang-19 -O2 -c native.c main.c
llvm-ar rcD a/out lto.o native.o
llvm-ar rcD b/out native.o lto.o
for s in a b; do clang-19 -O2 -flto -fuse-ld=gold main.o $s/out -o $s/prog; done
[ "$(a/prog)" != "$(b/prog)" ]
