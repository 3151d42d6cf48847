#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, whose base only the function's cold part indexes"}
cat > x.c <<'E'
int before[64] = {1}, P[16] = {P_}, Q[16] = {Q_}, after[64] = {1};
long from = 48;
__attribute__((cold, noinline)) void warn(void) { __builtin_printf("w"); }
__attribute__((noinline)) void run(long i, int *counts) { if (!counts) { __builtin_printf("d"); counts = P - 48; } if (__builtin_printf("x") == 1) { warn(); counts[i]++; } }
int main(void) { run(from, 0); __builtin_printf("%d %d", red[0], blue[0]); }
E
# shellcheck source=tests/recipes/refused/red-blue.bash
. "$(dirname "$0")/red-blue.bash" gcc -O2 -fpie -pie x.c
[ "$(a/out)" != "$(b/out)" ]
