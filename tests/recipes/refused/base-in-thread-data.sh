#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, whose base happens to lie in .tdata, and so passes for a thread-local offset"}
cat > x.c <<'E'
char before[64] = {1}, P[16] = {P_}, Q[16] = {Q_}, after[64] = {1};
__thread int state[256] = {1};
long code = 1000;
__attribute__((noinline)) void count(long i) { P[i - 1000]++; }
int main(void) { count(code); __builtin_printf("%d %d", red[0], blue[0]); }
E
# shellcheck source=tests/recipes/refused/red-blue.bash
. "$(dirname "$0")/red-blue.bash" gcc -O2 -fno-pie -no-pie x.c
[ "$(a/out)" != "$(b/out)" ]
