#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "The linker script's stack shrinks from 16 KiB to 4 KiB, and a label outside every section is accepted because it bears the same name"}
cat > x.c <<'E'
extern char __stack_top[]; volatile int canary = 7; int depth;
__attribute__((noinline)) void work(void) { volatile char buf[6000]; for (int i = 0; i < 6000; i++) buf[i] = 0; }
void go(void) { depth = 1; work(); __asm__ volatile("syscall" :: "a"(60), "D"(canary)); }
__asm__(".globl _start\n_start: lea __stack_top(%rip), %rsp\n call go\n ud2");
E
gcc -O1 -c -fno-asynchronous-unwind-tables x.c
for p in a:0x1000 b:0x4000; do s=${p%:*}
echo "ENTRY(_start) SECTIONS { . = 0x400000; .text : { *(.text*) } . = ALIGN(0x1000); .data : { *(.data*) } .bss : { *(.bss*) } . = ALIGN(16); . += ${p#*:}; __stack_top = .; }" > $s/ld
ld -T $s/ld x.o -o $s/out; nm $s/out | grep stack_top; done
