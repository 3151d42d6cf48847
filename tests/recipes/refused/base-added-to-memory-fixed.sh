#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, whose base is an immediate that is added to an index in memory"}
cat > x.c <<'E'
char before[64] = {1}, P[16] = {P_}, Q[16] = {Q_}, after[64] = {1};
union link { long code; char *entry; };
__attribute__((noinline)) void resolve(union link *it) { it->entry = &P[it->code - 48]; }
int main(void) { union link it = {48}; resolve(&it); ++*it.entry; __builtin_printf("%d %d", red[0], blue[0]); }
E
# shellcheck source=tests/recipes/refused/red-blue.bash
. "$(dirname "$0")/red-blue.bash" gcc -O2 -fno-pie -no-pie x.c
[ "$(a/out)" != "$(b/out)" ]
