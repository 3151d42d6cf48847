#!/bin/bash
# {"verdict": ["ordering"], "why": "assembly keeps the distance to a variable among its code, as OpenSSL's does"}
echo '.globl get; .type get, %function
get: ldr x16, .Ldistance; adr x17, .Ldistance; add x16, x16, x17; ldr w0, [x16]; ret
.size get, . - get
.p2align 3; .Ldistance: .quad features - .' > x.s
echo 'int features = 5; int other(void) { return features++; }' > y.c
echo 'int count = 7; int get(void); int main(void) { return get() + count++; }' > main.c
aarch64-linux-gnu-gcc -O2 -Wa,--noexecstack -c x.s y.c main.c
aarch64-linux-gnu-gcc main.o x.o y.o -o a/out
aarch64-linux-gnu-gcc x.o y.o main.o -o b/out
