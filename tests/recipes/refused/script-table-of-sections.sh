#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two output sections change places between the labels of one table"}
cat > m.c <<'E'
#include <stdio.h>
__attribute__((section(".lvl0"), used)) const long l0 = 1;
__attribute__((section(".lvl1"), used)) const long l1 = 2;
__attribute__((section(".lvl2"), used)) const long l2 = 3;
__attribute__((section(".lvl3"), used)) const long l3 = 4;
extern const long all_start[], all_end[];
__attribute__((noipa)) void show(const long *p, const long *e) { while (p < e) printf("%ld ", *p++); }
int main(void) { show(all_start, all_end); }
E
w() { echo "SECTIONS { .lvl0 : { all_start = .; *(.lvl0) } .lvl$1 : { *(.lvl$1) } .lvl$2 : { *(.lvl$2) } .lvl3 : { *(.lvl3) all_end = .; } } INSERT AFTER .rodata;"; }
w 1 2 > a.ld; w 2 1 > b.ld; gcc -O2 -c m.c
for s in a b; do gcc m.o -Wl,-T,$s.ld -o $s/out; done
[ "$(a/out)" != "$(b/out)" ]
