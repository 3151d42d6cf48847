#!/bin/bash
# {"verdict": ["ordering"], "why": "a script aligns sections by more than they ask for, so their gaps change with the link order"}
echo 'void reset(void) { for (;;) {} } __attribute__((section(".header"), used)) const char header[8] = "FIRMWARE";' > fw.c
echo '__attribute__((aligned(256))) int wide(int i) { return i + 1; }' > wide.c
echo 'int narrow(int i) { return i * 77 + 3; }' > narrow.c
gcc -O2 -fno-asynchronous-unwind-tables -c ./*.c
echo 'SECTIONS { .text 0x8000000 : { *(.text*) } . = ALIGN(256); .header : { *(.header) } }' > fw.ld
ld -e reset -T fw.ld wide.o fw.o narrow.o -o a/out
ld -e reset -T fw.ld fw.o narrow.o wide.o -o b/out
