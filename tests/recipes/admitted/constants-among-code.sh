#!/bin/bash
# {"verdict": ["ordering"], "program": "same", "why": "hand-written code keeps numbers that read as jumps in .text, and a stripped program is linked in another order"}
cat > round.s <<'E'
.text
.p2align 4
1: .long 0x5a827999, 0x6ed9eba1
.p2align 4
.globl round_key
round_key: .cfi_startproc
mov 1b(%rip), %eax
add 1b+4(%rip), %eax
ret
.cfi_endproc
.section .note.GNU-stack,"",@progbits
E
echo 'int pad(int n) { int sum = 0; while (n--) sum += sum * n + __builtin_printf("%d", n); return sum; }' > pad.c
echo 'int round_key(void); int main(void) { __builtin_printf("%d", round_key()); }' > main.c
gcc -O2 -s main.c round.s pad.c -o a/out
gcc -O2 -s pad.c main.c round.s -o b/out
[ "$(a/out)" = "$(b/out)" ]
