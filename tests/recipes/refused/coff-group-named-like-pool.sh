#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "entries of a table change places in a group whose suffix marks a pool only in .text"}
cc="clang-19 --target=x86_64-pc-windows-msvc -mno-incremental-linker-compatible -O2 -c"
side() { cat > x.c <<X
#pragma section(".data\$s", read, write)
__declspec(allocate(".data\$s")) int $2;
__declspec(allocate(".data\$s")) int $3;
X
$cc x.c -o $1/out; }
side a x=1 y=2; side b y=2 x=1
