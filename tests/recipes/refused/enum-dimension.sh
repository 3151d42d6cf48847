#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "DWARF 5 section 5.5: DW_TAG_enumeration_type children of an array are dimensions, in source order"}
cat > x.s <<'E'
.data
.globl grid
.type grid,@object
grid: .long 0,1,2,3,4,5
.size grid,24
.macro range
.byte 4, 2
.endm
.macro colours
.byte 5, 1, 6
.asciz "red"
.byte 0, 6
.asciz "blue"
.byte 1, 0
.endm
.section .debug_abbrev,"",@progbits
.Labbrev:
.byte 1,0x11,1, 3,8, 0x13,0x0b, 0,0
.byte 2,0x24,0, 3,8, 0x0b,0x0b, 0x3e,0x0b, 0,0
.byte 3,0x01,1, 0x49,0x13, 0,0
.byte 4,0x21,0, 0x2f,0x0b, 0,0
.byte 5,0x04,1, 0x0b,0x0b, 0,0
.byte 6,0x28,0, 3,8, 0x1c,0x0b, 0,0
.byte 7,0x34,0, 3,8, 0x49,0x13, 2,0x18, 0,0
.byte 0
.section .debug_info,"",@progbits
.Lcu: .long .Lcuend-.Lcu-4
.short 4
.long .Labbrev
.byte 8, 1
.asciz "x.pas"
.byte 9
.Lint: .byte 2
.asciz "integer"
.byte 4,5
.Larray: .byte 3
.long .Lint-.Lcu
FIRST
SECOND
.byte 0, 7
.asciz "grid"
.long .Larray-.Lcu
.byte 9, 3
.quad grid
.byte 0
.Lcuend:
E
sed 's/FIRST/range/;s/SECOND/colours/' x.s | as -o a/out; sed 's/FIRST/colours/;s/SECOND/range/' x.s | as -o b/out
