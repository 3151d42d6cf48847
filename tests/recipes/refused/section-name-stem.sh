#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "A variable is in .sram.2 instead of .sram.1, which the link places elsewhere, and stem() strips the number"}
# shellcheck disable=SC2028 # The escapes are for the C compiler.
echo '__attribute__((section(S))) int buffer[4] = {1}; int main(void) { __builtin_printf("%p\n", buffer); }' > x.c
gcc -O2 -fno-pie -DS='".sram.1"' -c x.c -o a/out; gcc -O2 -fno-pie -DS='".sram.2"' -c x.c -o b/out
for s in a b; do gcc -no-pie $s/out -Wl,--section-start=.sram.1=0x10000000,--section-start=.sram.2=0x20000000 -o $s/prog; echo $s: $($s/prog); done
