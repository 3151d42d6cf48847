#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, whose base has a global variable added to it"}
cat > x.c <<'E'
char before[64] = {1}, P[16] = {P_}, Q[16] = {Q_}, after[64] = {1};
long code = 48;
__attribute__((noinline)) char *current(void) { return &P[code - 48]; }
int main(void) { ++*current(); __builtin_printf("%d %d", red[0], blue[0]); }
E
# shellcheck source=tests/recipes/refused/red-blue.bash
. "$(dirname "$0")/red-blue.bash" gcc -O2 -fpie -pie x.c
[ "$(a/out)" != "$(b/out)" ]
