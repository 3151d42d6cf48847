#!/bin/bash
# {"verdict": ["ordering"], "why": "lld's stubs for IFUNCs push an index that means nothing"}
echo '__attribute__((target_clones("avx2", "default"))) int thrice(int x) { return x * 3; } int main(int n, char **v) { return thrice(__builtin_puts(*v)); }' > first.c
echo 'int rand(void); __attribute__((target_clones("avx2", "default"))) int half(int x) { return x / 2; } int get(void) { return half(rand()); }' > second.c
# shellcheck source=tests/recipes/admitted/many-units.bash
. "$(dirname "$0")/many-units.bash"
many_units gcc -O2 -B/usr/lib/llvm-19/bin -fuse-ld=lld
