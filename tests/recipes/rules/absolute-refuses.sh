#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call leads to another address outside the file"}
echo 'void rom(void); void _start(void) { rom(); }' > x.c
gcc -O2 -fno-pie -c x.c
ld x.o --defsym rom=0x1000 -s -o a/out
ld x.o --defsym rom=0x2000 -s -o b/out
