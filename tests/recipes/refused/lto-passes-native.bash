#!/bin/bash
# A member for LTO passes a native constructor. The arguments are a compiler and its flags for LTO.
echo 'int helper(void) { return 0; }' > helper.c
for n in native late; do echo "int puts(const char *); __attribute__((constructor)) static void init(void) { puts(\"$n\"); } int $n(void) { return 0; }" > $n.c; done
echo 'int helper(void), native(void), late(void); int main(void) { return helper() + native() + late(); }' > main.c
"$@" -O2 -c helper.c late.c; "$1" -O2 -c native.c main.c
llvm-ar rcD a/out helper.o native.o late.o
llvm-ar rcD b/out native.o helper.o late.o
for s in a b; do "$1" -O2 -flto -fuse-ld=gold main.o $s/out -o $s/prog; done
[ "$(a/prog)" != "$(b/prog)" ]
