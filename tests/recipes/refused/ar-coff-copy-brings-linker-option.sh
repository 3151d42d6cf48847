#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "The member that supplies an equal copy brings an option for the linker along."}
echo '__declspec(selectany) int limit = 7;' > two.c
{ cat two.c; echo '#pragma comment(linker, "/section:.data,RWS")'; } > one.c
echo 'extern int limit; int start(void) { return limit; }' > m.c
clang --target=x86_64-pc-windows-msvc -O2 -c one.c two.c m.c
llvm-ar rcs a/out one.o two.o
llvm-ar rcs b/out two.o one.o
for s in a b; do lld-link /entry:start /subsystem:console m.o $s/out /out:$s.exe; llvm-readobj -S $s.exe | grep -c MEM_SHARED > $s.txt || :; done
! cmp -s a.txt b.txt
