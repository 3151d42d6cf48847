#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Only one of two members aligns their common symbol, by an option for the linker."}
echo 'char buffer[64] __attribute__((aligned(4096)));' > one.c
echo 'char buffer[64];' > two.c
echo 'extern char buffer[]; char pad[8]; char *start(void) { return buffer + pad[0]; }' > m.c
x86_64-w64-mingw32-gcc -O2 -fcommon -c one.c two.c m.c
llvm-ar rcs a/out one.o two.o
llvm-ar rcs b/out two.o one.o
for s in a b; do ld.lld -m i386pep -e start m.o $s/out -o $s.exe;  llvm-nm $s.exe | grep ' buffer' | tee $s.txt; done
! cmp -s a.txt b.txt
