#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a script places the header of a raw image at another offset, and the ELF files lie beside the images"}
cat > fw.c <<'E'
void reset(void) { for (;;) {} }
__attribute__((section(".header"), used)) const char header[8] = "FIRMWARE";
E
gcc -O2 -fno-asynchronous-unwind-tables -c fw.c
link() {
    mkdir "$1/out"
    echo "SECTIONS { .text 0x8000000 : { *(.text*) } .header $2 : { *(.header) } }" > fw.ld
    ld -e reset -T fw.ld fw.o -o "$1/out/fw.elf"
    objcopy -O binary "$1/out/fw.elf" "$1/out/fw.bin"
}
link a 0x8000200
link b 0x8000400
[ "$(od -An -j512 -N8 -c a/out/fw.bin)" != "$(od -An -j512 -N8 -c b/out/fw.bin)" ]
