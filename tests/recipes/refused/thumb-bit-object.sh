#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "R_ARM_ABS32 is (S+A)|T, and T is lost when the relocation names the section instead of the Thumb function, so the program dies of SIGILL"}
cat > x.s <<'E'
.syntax unified
.text
.thumb
.type handler,%function
.thumb_func
handler:
.Lplain: movs r0,#7
movs r7,#1
svc 0
.size handler,.-handler
.section .text.start,"ax",%progbits
.globl _start
.type _start,%function
.thumb_func
_start: movw r0,#:lower16:vector
movt r0,#:upper16:vector
ldr r0,[r0]
bx r0
.size _start,.-_start
.data
.globl vector
.type vector,%object
vector: .word TARGET
.size vector,4
E
ulimit -c 0
for p in a:handler b:.Lplain; do s=${p%:*}; sed s/TARGET/${p#*:}/ x.s | llvm-mc -triple=thumbv7-linux-gnueabi -filetype=obj -o $s/out; ld.lld $s/out -o $s/prog; (qemu-arm $s/prog || echo $s: exit $?) 2>/dev/null | cat; done
