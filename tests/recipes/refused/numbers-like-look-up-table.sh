#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the numbers of a switch change by as much as two arrays move, into which they would lead as distances"}
# shellcheck source=tests/recipes/refused/two-units.bash
. "$(dirname "$0")/two-units.bash"
units 'const int NAME[4096] = {VALUE, 1, 2}; int NAME0(void) { return *(volatile int *)NAME; }'
echo 'const char room[6000] = "text"; int letter(int i) { return room[i & 63]; }' > room.c
echo '__attribute__((noinline)) int size(int kind) {
    switch (kind) { case 0: case 2: case 5: case 6: return ONE; case 1: case 3: case 4: case 7: return ONE + 8192; }
    return 0;
}
int main(int n, char **v) { __builtin_printf("%d", size(n)); }' > main.c
build_numbers 8192 24576 clang-19 -O2 main.c room.c
differ x86_64
