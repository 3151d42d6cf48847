#!/bin/bash
# {"verdict": ["ordering"], "why": "a branch that is never taken leads to the padding after its function, as gcc leaves one for an unreachable default"}
# shellcheck source=tests/recipes/admitted/shuffled.bash
. "$(dirname "$0")/shuffled.bash"
cat > pick.s <<'E'
.section .text.pick, "ax"
.p2align 4
.type pick, @function
pick: cmp $6, %edi; ja 1f; lea 3(%rdi), %eax; ret
1: .size pick, . - pick
E
echo 'int main(void) { return 0; }' > x.c
for n in {1..40}; do echo "int plain$n(int i) { return i * $n + 77; }"; done >> x.c
shuffle gcc -O2 x.c pick.s -Wl,-z,noexecstack
