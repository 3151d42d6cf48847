#!/bin/bash
# {"verdict": ["ordering"], "why": "a stripped file has lost the marks of a table among its functions, which reads as branches"}
cat > table.s <<'E'
    .globl constant
    .type constant, %function
constant: adr x1, table
    ldr w0, [x1, x0, lsl 2]
    ret
    .size constant, . - constant
table: .word 0x428a2f98, 0x94374491, 0xb5c0fbcf, 0x17b5dba5, 0x3956c25b
E
for n in 1 2 3; do echo "int plain$n(int i) { return i * $n + 77; }" > x$n.c; done
aarch64-linux-gnu-gcc -O2 -shared -s table.s x{1,2,3}.c -o a/out
aarch64-linux-gnu-gcc -O2 -shared -s x{3,1}.c table.s x2.c -o b/out
