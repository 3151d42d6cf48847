#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, whose base unoptimized code steps in its slot"}
cat > x.c <<'E'
int before[64] = {1}, P[16] = {P_}, Q[16] = {Q_}, after[64] = {1};
void digits(int n) { int *p = P - 1; for (; n; n /= 10) *++p = n % 10; }
int main(void) { digits(48); __builtin_printf("%d %d", red[0], blue[0]); }
E
# shellcheck source=tests/recipes/refused/red-blue.bash
. "$(dirname "$0")/red-blue.bash" gcc -O0 -fpie -pie x.c
[ "$(a/out)" != "$(b/out)" ]
