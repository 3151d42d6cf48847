#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two thread-local arrays change places along with their uses, whose bases are indexed from the segment register"}
cat > x.c <<'E'
__thread char before[64] = {1}, P[8] = {P_}, Q[8] = {Q_}, after[64] = {1};
int first(long code) { return P[code - 48]++; }
int second(long code) { return Q[code - 48]--; }
E
echo 'extern __thread char red[], blue[]; int first(long), second(long);
int main(void) { __builtin_printf("%d %d %d %d", first(48), second(48), red[1], blue[1]); }' > m.c
gcc -O2 -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c m.c -o a/out
gcc -O2 -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
