#!/bin/bash
# Links two units in both orders by a script. The arguments are the size of a constant, and the script's rule for `.data`.
echo "const char s1[$1] = \"a\"; int d1 = 1; int g(void); int _start(void) { return g() + *(volatile char *)s1 + d1; }" >1.c
echo 'const int s2[8] __attribute__((aligned(32))) = {4}; int z; int g(void) { return *(volatile int *)s2 + z; }' >2.c
aarch64-linux-gnu-gcc -Os -fno-pie -fdata-sections -fno-asynchronous-unwind-tables -c 1.c 2.c
cat >l.ld <<F
ENTRY(_start)
SECTIONS {
  .text 0x8000000 : { *(.text*) }
  .rodata : { *(.rodata*) }
  $2
  .bss : { *(.bss*) }
}
F
ld.lld -T l.ld 1.o 2.o -o a/out 2>/dev/null
ld.lld -T l.ld 2.o 1.o -o b/out 2>/dev/null
