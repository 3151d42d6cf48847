#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, whose rows a block copy reads"}
cat > x.c <<'E'
typedef struct { char text[200]; } row;
row before[4] = {{{1}}}, P[1] = {{{P_}}}, Q[1] = {{{Q_}}}, after[4] = {{{1}}}, copy;
long from = 4;
__attribute__((noinline)) void take(long i) { copy = (P - 4)[i]; }
int main(void) { take(from); __builtin_printf("%d", copy.text[0]); }
E
# shellcheck source=tests/recipes/refused/red-blue.bash
. "$(dirname "$0")/red-blue.bash" gcc -Os -fpie -pie x.c
[ "$(a/out)" != "$(b/out)" ]
