#!/bin/bash
# {"verdict": ["ordering"], "why": "a page goes to a far slot through a second register, and survives a callee that has slots of its own"}
cat > x.s <<'S'
.file "x.s"
.globl get
get: stp x29, x30, [sp, #-16]!
     sub sp, sp, #0x400
     add x16, sp, #0x250
     adrp x1, total
     stp x1, x2, [x16]
     str x1, [sp, #16]
     bl helper
     ldr x0, [sp, #0x250]
     ldr x1, [sp, #16]
     ldr x0, [x0, :lo12:total]
     str xzr, [x1, :lo12:total]
     add sp, sp, #0x400
     ldp x29, x30, [sp], #16
     ret
helper: stp x19, x20, [sp, #-32]!
     stp x21, x22, [sp, #16]
     ldp x21, x22, [sp, #16]
     ldp x19, x20, [sp], #32
     ret
.data
.balign 8
total: .quad 7
S
echo 'long pad[3] = {1}; long other(int n) { return pad[n]++; } int get(void); int main(void) { return get(); }' > y.c
aarch64-linux-gnu-gcc -O2 x.s y.c -o a/out
aarch64-linux-gnu-gcc -O2 y.c x.s -o b/out
