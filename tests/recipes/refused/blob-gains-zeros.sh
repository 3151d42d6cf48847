#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an embedded file gains zeros at its end, so the label after it moves and its size grows"}
cat > x.c <<'E'
__asm__(".section .rodata\n.balign 16\nblob: .incbin \"data\"\nblob_end: .byte 0\n.text");
extern const char blob[], blob_end[];
int main(void) { __builtin_printf("%ld", blob_end - blob); }
E
printf 'abcdefg\1\0' > data
gcc -O2 x.c -o a/out
printf 'abcdefg\1\0\0\0\0' > data
gcc -O2 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
