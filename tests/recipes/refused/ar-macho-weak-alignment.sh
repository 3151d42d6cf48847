#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Only one of two members aligns their weak variable."}
echo '__attribute__((weak, aligned(4096))) char buffer[64] = {1};' > one.c
echo '__attribute__((weak)) char buffer[64] = {1};' > two.c
echo 'extern char buffer[]; char pad[8] = {1}; int main(void) { return (long)buffer % 4096 + pad[0]; }' > m.c
clang --target=arm64-apple-macos12 -O2 -c one.c two.c m.c
llvm-ar rcs a/out one.o two.o
llvm-ar rcs b/out two.o one.o
for s in a b; do ld64.lld -arch arm64 -platform_version macos 12 12 m.o $s/out -o $s.exe;  llvm-nm $s.exe | grep ' _buffer' | tee $s.txt; done
! cmp -s a.txt b.txt
