#!/bin/bash
# The arguments are the script's text that places a word at @, and its address on each side.
cat > fw.c <<'E'
void reset(void) { for (;;) {} }
__attribute__((section(".v1"), used)) const int version = 7;
__attribute__((section(".v2"), used)) const int magic = 9;
E
clang-19 --target=thumbv7m-none-eabi -O2 -g -c fw.c
end=$1
link() {
    echo "SECTIONS { .text 0x8000000 : { *(.text*) *(.v1) ${end/@/$2} /DISCARD/ : { *(.ARM.exidx*) } }" > fw.ld
    ld.lld -e reset -T fw.ld fw.o -o "$1/out"
    llvm-objcopy -O binary "$1/out" "$1.bin"
}
link a "$2"
link b "$3"
