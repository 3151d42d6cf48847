#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a script puts the vectors after the code, so the processor does not find them at reset"}
cat > fw.c <<'E'
void reset(void) { for (;;) {} }
__attribute__((section(".vectors"), used)) void (*const vectors[])(void) = {0, reset};
E
clang-19 --target=thumbv7m-none-eabi -O2 -g -c fw.c
link() {
    echo "MEMORY { FLASH (rx) : ORIGIN = 0x8000000, LENGTH = 64K } SECTIONS { $2 /DISCARD/ : { *(.ARM.exidx*) } }" > fw.ld
    ld.lld -N -e reset -T fw.ld fw.o -o "$1/out"
    llvm-objcopy -O binary "$1/out" "$1.bin"
}
link a '.vectors : { *(.vectors) } > FLASH .text : { *(.text*) } > FLASH'
link b '.text : { *(.text*) } > FLASH .vectors : { *(.vectors) } > FLASH'
[ "$(od -An -j4 -N4 -tx4 a.bin)" != "$(od -An -j4 -N4 -tx4 b.bin)" ]
