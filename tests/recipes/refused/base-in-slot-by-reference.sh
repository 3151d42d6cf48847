#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, whose base is read through the address of its slot"}
cat > x.cc <<'E'
int before[64] = {1}, P[16] = {P_}, Q[16] = {Q_}, after[64] = {1};
void run(long i) { int *counts = P - 48; int *&alias = counts; alias[i]++; }
int main() { run(48); __builtin_printf("%d %d", red[0], blue[0]); }
E
# shellcheck source=tests/recipes/refused/red-blue.bash
. "$(dirname "$0")/red-blue.bash" g++ -O0 -fpie -pie x.cc
[ "$(a/out)" != "$(b/out)" ]
