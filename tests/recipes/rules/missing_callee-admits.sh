#!/bin/bash
# {"verdict": ["ordering"], "why": "lld has a tail call of a missing weak function lead to whatever follows"}
# shellcheck source=tests/recipes/admitted/shuffled.bash
. "$(dirname "$0")/../admitted/shuffled.bash"
echo 'void missing(int) __attribute__((weak)); int main(void) { return 0; }' > x.c
for n in {1..40}; do echo "int plain$n(int i) { return i * $n + 77; }"; done >> x.c
for n in 1 2 3; do echo "void tail$n(int i) { missing(i + $n); }"; done >> x.c
shuffle clang-19 --target=aarch64-linux-gnu -O2 -static x.c
