#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a script places the header that a boot loader reads at another address, within one segment"}
cat > fw.c <<'E'
void reset(void) { for (;;) {} }
__attribute__((section(".vectors"), used)) void (*const vectors[])(void) = {0, reset};
__attribute__((section(".header"), used)) const char header[8] = "FIRMWARE";
E
clang-19 --target=thumbv7m-none-eabi -O2 -g -c fw.c
link() {
    echo "SECTIONS { .vectors 0x8000000 : { *(.vectors) } .header $2 : { *(.header) } .text : { *(.text*) } /DISCARD/ : { *(.ARM.exidx*) } }" > fw.ld
    ld.lld -e reset -T fw.ld fw.o -o "$1/out"
    llvm-objcopy -O binary "$1/out" "$1.bin"
}
link a 0x8000200
link b 0x8000400
[ "$(od -An -j512 -N8 -c a.bin)" != "$(od -An -j512 -N8 -c b.bin)" ]
