#!/bin/bash
# {"verdict": ["ordering"], "why": "assembly at a fixed address loads the address of its table from a pool among the code"}
for n in 1 2 3 4; do
    echo ".globl get$n; .type get$n, %function
    get$n: ldr x1, =table; ldr w0, [x1, #4]; add w0, w0, #$n; ret
    .size get$n, . - get$n
    .section .rodata; .p2align 2; table: .fill 1$n, 4, 0x5$n" > x$n.s
done
echo 'int get1(void), get2(void), get3(void), get4(void); int main(void) { return get1() + get2() + get3() + get4(); }' > main.c
aarch64-linux-gnu-gcc -O2 -fno-pie -Wa,--noexecstack -c x?.s main.c
aarch64-linux-gnu-gcc -no-pie main.o x{1,2,3,4}.o -o a/out
aarch64-linux-gnu-gcc -no-pie main.o x{3,1,4,2}.o -o b/out
