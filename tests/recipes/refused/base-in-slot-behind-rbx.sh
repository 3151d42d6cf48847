#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, whose base lies in a slot of a realigned frame, which rbx leads to"}
cat > x.c <<'E'
int before[64] = {1}, P[16] = {P_}, Q[16] = {Q_}, after[64] = {1};
void run(long i, long n) { int *counts = P - 48; int some[n]; _Alignas(64) int line[4]; some[0] = line[0] = 1; counts[i]++; }
int main(void) { run(48, 2); __builtin_printf("%d %d", red[0], blue[0]); }
E
# shellcheck source=tests/recipes/refused/red-blue.bash
. "$(dirname "$0")/red-blue.bash" clang-19 -O0 -fpie -pie x.c
[ "$(a/out)" != "$(b/out)" ]
