#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a section's chosen address moves within the page after the segment before it"}
cat > fw.c <<'E'
void reset(void) { for (;;) {} }
__attribute__((section(".header"), used)) const char header[8] = "FIRMWARE";
E
gcc -O2 -fno-asynchronous-unwind-tables -c fw.c
for p in a:0x8001200 b:0x8001400; do
echo "PHDRS { t PT_LOAD; h PT_LOAD; } SECTIONS { .text 0x8000000 : { *(.text*) } :t .header ${p#*:} : { *(.header) } :h }" > fw.ld
ld -e reset -T fw.ld fw.o -o "${p%:*}/out"
objcopy -O binary "${p%:*}/out" "${p%:*}.bin"
done
[ "$(od -An -j4608 -N8 -c a.bin)" != "$(od -An -j4608 -N8 -c b.bin)" ]
