#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two custom sections of one name change places in a module; customSections() gives them in the file's order"}
echo 'int f(void) { return 1; }' > m.c
clang --target=wasm32 -O1 -nostdlib -Wl,--no-entry,--export=f m.c -o m.wasm
printf one > one; printf two > two
llvm-objcopy --add-section cfg=one --add-section cfg=two m.wasm a/out
llvm-objcopy --add-section cfg=two --add-section cfg=one m.wasm b/out
