#!/bin/bash
# {"verdict": ["ordering"], "why": "mold gives a weak thread-local variable that is not defined the offset of address 0"}
echo 'extern __thread int missing __attribute__((weak)); __thread int own = 1; int main(int n, char **v) { return n > 9 ? missing : own; }' > first.c
echo 'int get(void) { __asm__(".p2align 8"); return 1; }' > second.c
# shellcheck source=tests/recipes/admitted/many-units.bash
. "$(dirname "$0")/many-units.bash"
many_units gcc -O2 -static-pie -fuse-ld=mold
