#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two members add to .rodata.hooks.*, which a script gathers, and change places"}
for name in uart disk; do
    echo "const char hook_${name}[8] __attribute__((section(\".rodata.hooks.$name\"))) = \"$name\";" > $name.c
    gcc -O2 -c $name.c
done
echo 'SECTIONS { .hooks : { first = .; KEEP(*(.rodata.hooks.*)) last = .; } } INSERT BEFORE .rodata;' > hooks.ld
echo 'extern const char first[][8]; int main(void) { __builtin_puts(first[0]); }' > m.c
ar rcsD a/out uart.o disk.o
ar rcsD b/out disk.o uart.o
for s in a b; do gcc m.c -Wl,-T,hooks.ld,--whole-archive $s/out -Wl,--no-whole-archive -o $s/run; done
[ "$(a/run)" != "$(b/run)" ]
