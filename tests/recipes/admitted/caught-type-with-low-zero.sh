#!/bin/bash
# {"verdict": ["ordering"], "why": "the padding after an unused action and the low byte of a type's pointer read as one more action"}
# shellcheck source=tests/recipes/admitted/shuffled.bash
. "$(dirname "$0")/shuffled.bash"
# Tables of 20 bytes give the pointer every low byte that it can have.
for n in {1..64}; do cat <<E; done > tables.s
.text
.type guard$n, @function
guard$n: .cfi_startproc; .cfi_personality 0x1b, plain1; .cfi_lsda 0x1b, .Ltable$n
    mov \$$n, %eax; ret
    .cfi_endproc; .size guard$n, . - guard$n
.section .gcc_except_table, "a"
.p2align 2
.Ltable$n: .byte 0xff, 0x9b, 13, 1, 4, 0, 5, 0, 0, 0x7f, 0, 0
    .long type20 - ., 1
E
echo 'int main(void) { return 0; }' > x.c
for n in {1..40}; do echo "long type$n = $n; int plain$n(int i) { return i * $n + type$n; }"; done >> x.c
shuffle gcc -O2 x.c tables.s -Wl,-z,noexecstack
