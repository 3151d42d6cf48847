#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "The Cortex-M vector table and the whole flash image are at another fixed address"}
cat > x.c <<'E'
int counter; void reset(void) { for (;;) *(volatile int *)&counter += 1; }
__attribute__((section(".isr_vector"), used)) void *const vectors[] = { (void *)0x20001000, reset };
E
clang-19 --target=thumbv7m-none-eabi -O2 -c x.c
for p in a:0x08010000 b:0x08020000; do s=${p%:*}
echo "ENTRY(reset) MEMORY { FLASH : ORIGIN = ${p#*:}, LENGTH = 64K  RAM : ORIGIN = 0x20000000, LENGTH = 4K } SECTIONS { .isr_vector : { KEEP(*(.isr_vector)) } >FLASH .text : { *(.text*) } >FLASH .bss : { *(.bss*) } >RAM }" > $s/ld
ld.lld -T $s/ld x.o -o $s/out; llvm-nm $s/out | grep vectors; done
