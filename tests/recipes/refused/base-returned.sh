#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, whose base a function returns"}
cat > x.c <<'E'
int before[64] = {1}, P[16] = {P_}, Q[16] = {Q_}, after[64] = {1};
long from = 48;
__attribute__((noinline)) int *by_digit(void) { return P - 48; }
int main(void) { by_digit()[from]++; __builtin_printf("%d %d", red[0], blue[0]); }
E
# shellcheck source=tests/recipes/refused/red-blue.bash
. "$(dirname "$0")/red-blue.bash" gcc -O2 -fpie -pie x.c
[ "$(a/out)" != "$(b/out)" ]
