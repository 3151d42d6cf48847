#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "numbers change by as much as two arrays move, in a static array that clang names as it does a look-up table"}
# shellcheck source=tests/recipes/refused/two-units.bash
. "$(dirname "$0")/two-units.bash"
units 'const int NAME[4096] = {VALUE, 1, 2}; int NAME0(void) { return *(volatile int *)NAME; }'
echo 'const char room[6000] = "text"; int letter(int i) { return room[i & 63]; }' > room.c
echo '__attribute__((noinline)) int size(int kind) { static const int rel[] = {ONE, ONE + 8192, ONE, ONE}; return rel[kind]; }
int main(int n, char **v) { __builtin_printf("%d", size(n)); }' > main.c
build_numbers 8192 24576 clang-19 -O2 main.c room.c
differ x86_64
