#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, whose base is an immediate that is added to an index in memory"}
cat > x.c <<'E'
char before[64] = {1}, P[16] = {P_}, Q[16] = {Q_}, after[64] = {1};
union link { long code; char *entry; };
__attribute__((noinline)) void resolve(union link *it) { it->entry = &P[it->code - 48]; }
int main(void) { union link it = {48}; resolve(&it); ++*it.entry; __builtin_printf("%d %d", red[0], blue[0]); }
E
gcc -O2 -fno-pie -no-pie -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c -o a/out
gcc -O2 -fno-pie -no-pie -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
