#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a script places a header at another offset in its section"}
cat > fw.c <<'E'
void reset(void) { for (;;) {} }
__attribute__((section(".header"), used)) const char header[8] = "FIRMWARE";
E
gcc -O2 -fno-asynchronous-unwind-tables -c fw.c
link() {
    echo "SECTIONS { .text 0x8000000 : { *(.text*) . = $2; *(.header) } }" > fw.ld
    ld -e reset -T fw.ld fw.o -o "$1/out"
    objcopy -O binary "$1/out" "$1.bin"
}
link a 0x200
link b 0x400
[ "$(od -An -j512 -N8 -c a.bin)" != "$(od -An -j512 -N8 -c b.bin)" ]
