#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, whose base only a catch block indexes"}
cat > x.cc <<'E'
int before[64] = {1}, P[16] = {P_}, Q[16] = {Q_}, after[64] = {1};
long from = 48;
__attribute__((noinline)) void work() { if (from) throw 1; }
__attribute__((noinline)) void run(long i, int *counts) { if (!counts) counts = P - 48; try { work(); } catch (int) { counts[i]++; } }
int main() { run(from, 0); __builtin_printf("%d %d", red[0], blue[0]); }
E
# shellcheck source=tests/recipes/refused/red-blue.bash
. "$(dirname "$0")/red-blue.bash" clang++-19 -O2 -fpie -pie x.cc
[ "$(a/out)" != "$(b/out)" ]
