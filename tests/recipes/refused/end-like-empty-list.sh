#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the last two arrays of a section change places, and a leaf function compares with the end and returns it"}
cat > x.c <<'E'
int before[4] = {1}, P[4] = {P_, P_, P_, P_}, Q[4] = {Q_, Q_, Q_, Q_};
int *next(int *p) { if (!p || p == Q + 4) return Q + 4; return p + 1; }
E
echo 'extern int red[], blue[]; int *next(int *);
int main(void) { __builtin_printf("%d %d %d", next(0)[-1], red[0], blue[0]); }' > m.c
gcc -O0 -fno-pie -no-pie -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c m.c -o a/out
gcc -O0 -fno-pie -no-pie -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
