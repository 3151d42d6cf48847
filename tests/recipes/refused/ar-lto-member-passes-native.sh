#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a member of bitcode passes a native constructor, and takes the constructors of all bitcode along"}
CC=clang-19; LTO=-flto
echo 'int helper(void) { return 0; }' > helper.c
for n in native late; do echo "int puts(const char *); __attribute__((constructor)) static void init(void) { puts(\"$n\"); } int $n(void) { return 0; }" > $n.c; done
echo 'int helper(void), native(void), late(void); int main(void) { return helper() + native() + late(); }' > main.c
$CC -O2 $LTO -c helper.c late.c; $CC -O2 -c native.c main.c
llvm-ar rcD a/out helper.o native.o late.o
llvm-ar rcD b/out native.o helper.o late.o
for s in a b; do $CC -O2 -flto -fuse-ld=gold main.o $s/out -o $s/prog; done
[ "$(a/prog)" != "$(b/prog)" ]
