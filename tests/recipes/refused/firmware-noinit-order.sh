#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the mailbox that a boot loader shares is no longer at the start of RAM"}
cat > fw.c <<'E'
__attribute__((section(".noinit"))) volatile int mailbox = 0;
volatile int count = 1;
void reset(void) { for (;;) mailbox = count; }
E
clang-19 --target=thumbv7m-none-eabi -O2 -g -c fw.c
link() {
    echo "MEMORY { FLASH : ORIGIN = 0x8000000, LENGTH = 16K  RAM : ORIGIN = 0x20000000, LENGTH = 4K }
        SECTIONS { .text : { *(.text*) } > FLASH $2 /DISCARD/ : { *(.ARM.exidx*) } }" > fw.ld
    ld.lld -e reset -T fw.ld fw.o -o "$1/out"
}
link a '.noinit : { *(.noinit) } > RAM .data : { *(.data*) } > RAM'
link b '.data : { *(.data*) } > RAM .noinit : { *(.noinit) } > RAM'
[ "$(llvm-nm a/out | grep mailbox)" != "$(llvm-nm b/out | grep mailbox)" ]
