#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, whose base a loop steps by a constant and never indexes"}
cat > x.c <<'E'
int before[64] = {1}, P[16] = {P_}, Q[16] = {Q_}, after[64] = {1};
int from = 48;
__attribute__((noinline)) void run(int n) { for (long i = 0; n; n /= 2, i++) if (n < 8) P[i - 3] = n; }
int main(void) { run(from); __builtin_printf("%d %d", red[0], blue[0]); }
E
# shellcheck source=tests/recipes/refused/red-blue.bash
. "$(dirname "$0")/red-blue.bash" clang-19 -O2 -fpie -pie x.c
[ "$(a/out)" != "$(b/out)" ]
