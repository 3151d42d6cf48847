#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the low bits of a constant change by as much as a thread-local array moves"}
# shellcheck source=tests/recipes/refused/two-units.bash
. "$(dirname "$0")/two-units.bash"
units '__thread int NAME[2048] = {VALUE, 1, 2}; int NAME0(void) { return NAME[0]++; }'
echo '__thread int room[2000] = {1}; int fill(void *to) { return room[0]; }' > room.c
echo '__thread int own = 1; int fill(void *); __attribute__((noinline)) long long work(int n) { own++; return n * (0x5555555555550000 + ONE); }
int main(int n, char **v) { __builtin_printf("%lld", work(n)); }' > main.c
build_numbers 0x2000 0x4000 clang-19 --target=aarch64-linux-gnu -O2 main.c room.c
differ aarch64
