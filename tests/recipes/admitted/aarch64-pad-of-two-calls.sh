#!/bin/bash
# {"verdict": ["ordering"], "why": "a landing pad uses a page, and its range ends with a call that cannot throw, at which the page is gone"}
# shellcheck source=tests/recipes/admitted/shuffled.bash
. "$(dirname "$0")/shuffled.bash"
cat > guard.s <<'E'
.section .text.guard, "ax"
.type guard, @function
guard: .cfi_startproc
    .cfi_personality 0x1b, personality
    .cfi_lsda 0x1b, .Ltable
    stp x19, x30, [sp, #-16]!
    adrp x19, total20
1:  bl plain1
    add x19, x19, :lo12:total20
    bl plain2
2:  ldr w0, [x19]
    ldp x19, x30, [sp], #16
    ret
3:  str wzr, [x19, :lo12:total20]
    b plain3
    .cfi_endproc
    .size guard, . - guard
.section .gcc_except_table, "a"
.Ltable: .byte 0xff, 0xff, 1, 4
    .uleb128 1b - guard, 2b - 1b, 3b - guard, 0
E
echo 'void personality(void) {} int main(void) { return 0; }' > x.c
for n in {1..40}; do echo "int total$n = $n; int plain$n(int i) { return i * $n + total$n; }"; done >> x.c
shuffle clang-19 --target=aarch64-linux-gnu -O2 x.c guard.s
