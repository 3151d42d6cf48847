#!/bin/bash
# {"verdict": ["ordering"], "why": "the last three letters of a string, and a constant 0 that follows on one side, read as an address"}
unit() { printf '.globl %s\n%s: lea 1f(%%rip), %%rax\n%s\nret\n.section .rodata\n.balign %s\n1: %s\n.section .note.GNU-stack\n' "$1" "$1" "$2" "$3" "$4" > "$1.s"; }
unit format nop 8 '.asciz "UNFORMATTED"'
unit zero 'nop; nop' 4 '.long 0'
unit other 'nop; nop; nop' 16 '.asciz "sequential file"'
echo 'char room[1 << 20]; int *format(void), *zero(void), *other(void); int main(void) { return *format() + *zero() + *other(); }' > m.c
gcc -O2 -no-pie m.c other.s format.s zero.s -o a/out
gcc -O2 -no-pie m.c format.s other.s zero.s -o b/out
