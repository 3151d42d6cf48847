#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a mask changes by as much as a thread-local array moves"}
# shellcheck source=tests/recipes/refused/two-units.bash
. "$(dirname "$0")/two-units.bash"
units '__thread int NAME[256] = {VALUE, 1, 2}; int NAME0(void) { return NAME[0]++; }'
echo '__thread int room[2000] = {1}; int fill(void *to) { return room[0]; }' > room.c
echo '__thread int own = 1; int fill(void *); __attribute__((noinline)) long long work(int n) { fill(&own); return (n + 1023) & -ONE; }
int main(int n, char **v) { __builtin_printf("%lld", work(n)); }' > main.c
build_numbers 1024 2048 i686-linux-gnu-gcc -O2 -fno-pie -no-pie main.c room.c
differ i686
