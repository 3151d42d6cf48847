#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, whose base stays in a scratch register across a call, as -fipa-ra allows"}
cat > x.c <<'E'
int before[64] = {1}, P[16] = {P_}, Q[16] = {Q_}, after[64] = {1};
long total, from = 48;
__attribute__((noinline)) static int next(long by) { return total += by; }
__attribute__((noinline)) void run(long i, long n) { for (; i < n; i++) { int v = next(i); P[i - 48] += v; } }
int main(void) { run(from, from + 1); __builtin_printf("%d %d", red[0], blue[0]); }
E
# shellcheck source=tests/recipes/refused/red-blue.bash
. "$(dirname "$0")/red-blue.bash" gcc -O2 -fpie -pie x.c
[ "$(a/out)" != "$(b/out)" ]
