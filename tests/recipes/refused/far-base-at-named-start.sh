#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places, and an indexed base 8 KiB before them is the start of a named neighbour"}
cat > x.c <<'E'
char buffer[8192] = {1}, P[8] = {P_}, Q[8] = {Q_};
int first(long code) { return P[code - 0x2000]++; }
E
echo 'extern char red[], blue[]; int first(long);
int main(void) { __builtin_printf("%d %d %d", first(0x2000), red[1], blue[1]); }' > m.c
clang -O2 -fno-pie -no-pie -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c m.c -o a/out
clang -O2 -fno-pie -no-pie -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
