#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two Mach-O members that name libraries in LC_LINKER_OPTION change places; the first library that defines a symbol wins"}
cc() { clang --target=arm64-apple-macos13 -O1 -c "$@"; }
for n in 1 2; do
  printf '__asm__(".linker_option \\"-lv%s\\""); int used%s = 1;\n' $n $n > u$n.c
  cc u$n.c
done
llvm-ar rcD a/out u1.o u2.o; llvm-ar rcD b/out u2.o u1.o
