#!/bin/bash
# {"verdict": ["equivalent"], "names": ["gauge"], "why": "One side describes a base type twice"}
unit() {
    cat <<EOF
.section .debug_abbrev
.byte 1, 0x11, 1, 3, 8, 0, 0,  2, 0x24, 0, 3, 8, 0x0b, 0x0b, 0x3e, 0x0b, 0, 0,  0
.section .debug_info
.long 2f - 1f
1: .short 4; .long 0; .byte 8, 1; .asciz "t.c"
.rept $1
.byte 2; .asciz "gauge"; .byte 4, 5
.endr
.byte 0
2:
EOF
}
unit 1 | as -o a/out
unit 2 | as -o b/out
