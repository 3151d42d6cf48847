#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "Two typedefs of one name in one scope (as clang emits for block-local types) change order, and gdb picks the other"}
cat > x.s <<'E'
.text
.globl main
.type main,@function
main: xor %eax,%eax
ret
.Lend:
.size main,.-main
.section .debug_abbrev,"",@progbits
.Labbrev:
.byte 1,0x11,1, 3,8, 0x13,0x0b, 0x11,1, 0x12,7, 0,0
.byte 2,0x24,0, 3,8, 0x0b,0x0b, 0x3e,0x0b, 0,0
.byte 3,0x16,0, 3,8, 0x49,0x13, 0,0
.byte 4,0x2e,1, 3,8, 0x11,1, 0x12,7, 0x3f,0x19, 0,0
.byte 0
.section .debug_info,"",@progbits
.Lcu: .long .Lcuend-.Lcu-4
.short 4
.long .Labbrev
.byte 8, 1
.asciz "x.c"
.byte 12
.quad main, .Lend-main
.Lint: .byte 2
.asciz "int"
.byte 4,5
.Ldouble: .byte 2
.asciz "double"
.byte 8,4
.byte 4
.asciz "main"
.quad main, .Lend-main
.byte 3
.asciz "T"
.long FIRST-.Lcu
.byte 3
.asciz "T"
.long SECOND-.Lcu
.byte 0, 0
.Lcuend:
.section .note.GNU-stack,"",@progbits
E
sed 's/FIRST/.Lint/;s/SECOND/.Ldouble/' x.s | as -o a/out; sed 's/FIRST/.Ldouble/;s/SECOND/.Lint/' x.s | as -o b/out
for s in a b; do gcc $s/out -o $s/prog; echo $s: $(gdb -q -batch -ex 'break *main' -ex run -ex 'p sizeof(T)' $s/prog 2>&1 | tail -1); done
