#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "two options export one name, and the linker takes the first"}
side() { cat > x.c <<X
#pragma comment(linker, "/export:api=$2")
#pragma comment(linker, "/export:api=$3")
int old(void) { return 1; }
int new(void) { return 2; }
X
clang-19 --target=x86_64-pc-windows-msvc -mno-incremental-linker-compatible -O2 -c x.c -o $1/out
lld-link /dll /noentry /nodefaultlib $1/out /out:$1/x.dll; llvm-readobj --coff-exports $1/x.dll | grep RVA; }
side a old new; side b new old
