#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a section's chosen address moves within the 64 KiB page that follows the code"}
echo '__attribute__((section(".box"))) int box = 1; int main(void) { __builtin_printf("%p", (void *)&box); }' > m.c
aarch64-linux-gnu-gcc -O2 -no-pie m.c -Wl,--section-start=.box=0x406000 -o a/out
aarch64-linux-gnu-gcc -O2 -no-pie m.c -Wl,--section-start=.box=0x407000 -o b/out
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
