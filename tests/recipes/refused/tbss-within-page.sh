#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "-Tbss chooses another address within one segment"}
echo 'int z; int main(void) { __builtin_printf("%p", (void *)&z); }' > m.c
gcc -O2 -no-pie m.c -Wl,-Tbss=0x404800 -o a/out
gcc -O2 -no-pie m.c -Wl,-Tbss=0x404c00 -o b/out
[ "$(a/out)" != "$(b/out)" ]
