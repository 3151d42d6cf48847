#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a section is stored at another chosen address, shortly after the code"}
cat > fw.c <<'E'
void reset(void) { for (;;) {} }
__attribute__((section(".boot"), used)) int boot = 7;
E
clang-19 --target=thumbv7m-none-eabi -O2 -g -c fw.c
link() {
    echo "SECTIONS { .text 0x8000000 : { *(.text*) } .boot 0x20000000 : AT($2) { *(.boot) } /DISCARD/ : { *(.ARM.exidx*) } }" > fw.ld
    ld.lld -e reset -T fw.ld fw.o -o "$1/out"
    llvm-objcopy -O binary "$1/out" "$1.bin"
}
link a 0x8000020
link b 0x8000040
[ "$(od -An -j32 -N4 -tx4 a.bin)" != "$(od -An -j32 -N4 -tx4 b.bin)" ]
