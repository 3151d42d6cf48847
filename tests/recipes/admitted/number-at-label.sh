#!/bin/bash
# {"verdict": ["ordering"], "why": "a mask equals the address of a label, in stripped code without unwind entries"}
cat > arms.s <<'E2'
.globl arms
.p2align 4
arms: test %edi, %edi
    jne 1f
    mov $1, %eax
    ret
.p2align 4
1:  mov $-1, %eax
    ret
.section .note.GNU-stack, "", @progbits
E2
echo 'int arms(int); int main(int n, char **v) { return arms(n & MASK); }' > main.c
echo 'int other(int n) { return n * 77; }' > other.c
link() { gcc -O2 -fno-pie -no-pie -fno-reorder-functions "$@"; }
link -DMASK=0x400000 arms.s other.c main.c -o probe
mask=$((0x$(nm probe | awk '$3 == "arms" { print $1 }') + 16))
link -s -DMASK=$mask arms.s other.c main.c -o a/out
link -s -DMASK=$mask other.c arms.s main.c -o b/out
