#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "A raw image is entered at its first byte, where a new link order puts another function"}
echo 'int helper(void); int start(void) { return helper() + 1; }' > start.c
echo 'int helper(void) { return 41; }' > helper.c
echo 'ENTRY(start) SECTIONS { . = 0x80000; .text : { *(.text*) } /DISCARD/ : { *(.note*) *(.comment) } }' > t.ld
gcc -O2 -fno-asynchronous-unwind-tables -c start.c helper.c
mkdir a/out b/out
ld -T t.ld start.o helper.o -o a/out/kernel.elf
ld -T t.ld helper.o start.o -o b/out/kernel.elf
for s in a b; do objcopy -O binary $s/out/kernel.elf $s/out/kernel.img; done
cat > boot.c <<'E'
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
int main(int n, char **v) {
  int (*image)(void) = mmap(0, 4096, PROT_READ | PROT_EXEC, MAP_PRIVATE, open(v[1], O_RDONLY), 0);
  printf("%d", image());
}
E
gcc boot.c -o boot
[ "$(./boot a/out/kernel.img)" != "$(./boot b/out/kernel.img)" ]
