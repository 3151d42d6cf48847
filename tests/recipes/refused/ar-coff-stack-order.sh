#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two members that set /STACK: change places, and the linker keeps the last"}
for n in 1 2; do printf '#pragma comment(linker, "/STACK:%s000000")\nint used%s;\n' $n $n > u$n.c; done
clang --target=x86_64-windows-msvc -O1 -c u1.c u2.c
llvm-ar rcD a/out u1.o u2.o; llvm-ar rcD b/out u2.o u1.o
