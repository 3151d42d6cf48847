#!/bin/bash
# {"verdict": ["ordering"], "why": "a table among the code ends in its author's text, and is followed by padding on one side only"}
cat > table.s <<'E'
.text
.globl pick
.type pick, @function
pick: lea .Ltable(%rip), %rax
    mov (%rax,%rdi,4), %eax
    ret
.size pick, . - pick
.balign 16
.Ltable:
.long 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x6e6f6d6c, 0xd6990624
.asciz "a table of round constants"
.section .note.GNU-stack, "", @progbits
E
echo 'int tight(void) { return 3; }' | gcc -Os -c -x c - -o tight.o
echo 'int loose(void) { return 4; }' | gcc -O2 -c -x c - -o loose.o
echo 'int pick(long); int main(void) { return pick(1); }' | gcc -O2 -c -x c - -o main.o
as table.s -o table.o
clang-19 -fuse-ld=lld -s main.o table.o tight.o loose.o -o a/out
clang-19 -fuse-ld=lld -s main.o table.o loose.o tight.o -o b/out
