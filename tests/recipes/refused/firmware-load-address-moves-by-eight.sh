#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a section is stored eight bytes later, after a gap that no alignment explains"}
cat > fw.c <<'E'
void reset(void) { for (;;) {} }
__attribute__((section(".v1"), used)) const int version = 7;
__attribute__((section(".v2"), used)) const int magic = 9;
E
clang-19 --target=thumbv7m-none-eabi -O2 -g -c fw.c
link() {
    echo "SECTIONS { .text 0x8000000 : { *(.text*) *(.v1) } .magic 0x20000000 : AT($2) { *(.v2) } /DISCARD/ : { *(.ARM.exidx*) } }" > fw.ld
    ld.lld -e reset -T fw.ld fw.o -o "$1/out"
    llvm-objcopy -O binary "$1/out" "$1.bin"
}
link a 0x8000100
link b 0x8000108
[ "$(od -An -j256 -N4 -tx4 a.bin)" != "$(od -An -j256 -N4 -tx4 b.bin)" ]
