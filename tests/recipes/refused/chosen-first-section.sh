#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a section is placed below all others, at another address on each side"}
# shellcheck source=tests/recipes/refused/differ.bash
. "$(dirname "$0")/differ.bash"
echo '__attribute__((section(".box"))) int box = 1; int main(void) { __builtin_printf("%p", (void *)&box); }' > m.c
gcc -O2 -no-pie m.c -Wl,--section-start=.box=0x204800 -o a/out
gcc -O2 -no-pie m.c -Wl,--section-start=.box=0x204c00 -o b/out
differ x86_64
