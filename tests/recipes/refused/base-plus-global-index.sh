#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, whose base has a global variable added to it"}
cat > x.c <<'E'
char before[64] = {1}, P[16] = {P_}, Q[16] = {Q_}, after[64] = {1};
long code = 48;
__attribute__((noinline)) char *current(void) { return &P[code - 48]; }
int main(void) { ++*current(); __builtin_printf("%d %d", red[0], blue[0]); }
E
gcc -O2 -fpie -pie -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c -o a/out
gcc -O2 -fpie -pie -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
