#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two members of bitcode that add to .rodata.hooks change places"}
for name in uart disk; do
    echo "const char hook_${name}[8] __attribute__((used, section(\".rodata.hooks\"))) = \"$name\";" > $name.c
    clang-19 -O2 -flto -c $name.c
done
echo 'SECTIONS { .hooks : { first = .; KEEP(*(.rodata.hooks)) } } INSERT BEFORE .rodata;' > hooks.ld
echo 'int puts(const char *); extern const char first[][8]; int main(void) { puts(first[0]); }' > m.c
llvm-ar-19 rcsD a/out uart.o disk.o
llvm-ar-19 rcsD b/out disk.o uart.o
for s in a b; do clang-19 -fuse-ld=lld m.c -Wl,-T,hooks.ld,--whole-archive $s/out -Wl,--no-whole-archive -o $s/run; done
[ "$(a/run)" != "$(b/run)" ]
