#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, whose base is the start of a third, and is stored by an atomic exchange"}
cat > x.c <<'E'
int before[48] = {1}, P[16] = {P_}, Q[16] = {Q_}, after[64] = {1}, *kept;
__attribute__((noipa)) void keep(int **to) { __atomic_store_n(to, P - 48, __ATOMIC_SEQ_CST); }
__attribute__((noipa)) void bump(long i) { kept[i]++; before[0]++; }
int main(void) { keep(&kept); bump(48); __builtin_printf("%d %d", red[0], blue[0]); }
E
# shellcheck source=tests/recipes/refused/red-blue.bash
. "$(dirname "$0")/red-blue.bash" gcc -O2 -fno-toplevel-reorder -w x.c
[ "$(a/out)" != "$(b/out)" ]
