#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, whose bases lie in neighbours, and eight others stay between them"}
cat > x.c <<'E'
int n[4] = {1}, P[4] = {P_};
int v0[4] = {1}, v1[4] = {2}, v2[4] = {3}, v3[4] = {4}, v4[4] = {5}, v5[4] = {6}, v6[4] = {7}, v7[4] = {8};
int Q[4] = {Q_};
int first(long i) { return P[i - 1]; }
int second(long i) { return Q[i - 1] + 1; }
E
echo 'extern int red[], blue[]; int first(long), second(long);
int main(void) { __builtin_printf("%d %d %d %d", first(1), second(1), red[0], blue[0]); }' > m.c
clang-19 -O2 -fno-pie -no-pie -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c m.c -o a/out
clang-19 -O2 -fno-pie -no-pie -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
