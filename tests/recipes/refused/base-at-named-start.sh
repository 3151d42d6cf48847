#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, whose bases are the starts of named neighbours"}
cat > x.c <<'E'
char s0[8] = {1}, s1[8] = {1}, s2[8] = {1}, s3[8] = {1}, s4[8] = {1}, s5[8] = {1}, s6[8] = {1}, P[8] = {P_}, Q[8] = {Q_};
int first(long code) { return P[code - 48]++; }
int second(long code) { return Q[code - 48]--; }
E
echo 'extern char red[], blue[]; int first(long), second(long);
int main(void) { __builtin_printf("%d %d %d %d", first(48), second(48), red[1], blue[1]); }' > m.c
clang -O2 -fno-pie -no-pie -DP=red -DP_=3 -DQ=blue -DQ_=20  x.c m.c -o a/out
clang -O2 -fno-pie -no-pie -DP=blue -DP_=20 -DQ=red -DQ_=3  x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
