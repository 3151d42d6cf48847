#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a section's chosen address moves within a page"}
echo '__attribute__((section(".box"))) int box = 1; int main(void) { __builtin_printf("%p", (void *)&box); }' > m.c
gcc -O2 -no-pie m.c -Wl,--section-start=.box=0x404800 -o a/out
gcc -O2 -no-pie m.c -Wl,--section-start=.box=0x404c00 -o b/out
[ "$(a/out)" != "$(b/out)" ]
