#!/bin/bash
# {"verdict": ["ordering"], "why": "a branch that is never taken leads to the padding after its function's cold part"}
# shellcheck source=tests/recipes/admitted/shuffled.bash
. "$(dirname "$0")/shuffled.bash"
cat > pick.s <<'E'
.section .text.pick, "ax"
.p2align 4
.type pick, @function
pick: cmp $6, %edi; ja 1f; je pick.cold; lea 3(%rdi), %eax; ret
.size pick, . - pick
.section .text.cold, "ax"
.p2align 4
.type pick.cold, @function
pick.cold: mov $9, %eax; ret
1: .size pick.cold, . - pick.cold
E
echo 'int main(void) { return 0; }' > x.c
for n in {1..40}; do echo "int plain$n(int i) { return i * $n + 77; }"; done >> x.c
shuffle gcc -O2 x.c pick.s -Wl,-z,noexecstack
