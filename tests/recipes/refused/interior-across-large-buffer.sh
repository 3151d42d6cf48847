#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two named arrays change places across 8,000 bytes, and a pointer into one keeps its value"}
echo 'int P[4] = {0, P_}, big[2000] = {1}, Q[4] = {0, Q_}; int *second(void) { return P + 1; }' > x.c
echo 'extern int red[], blue[]; int *second(void);
int main(void) { __builtin_printf("%d %d %d", *second(), red[1], blue[1]); }' > m.c
clang-19 -O2 -fno-pie -no-pie -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c m.c -o a/out
clang-19 -O2 -fno-pie -no-pie -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
