#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two named arrays change places, and a loop walks back from the end of the second, which is a neighbour's start"}
cat > x.c <<'E'
char P[8] = {[7] = P_}, Q[8] = {[7] = Q_}, after[8] = {1};
int last(int n) { char *p = Q + 8; int s = 0; while (n--) s = s * 3 + *--p; return s; }
E
echo 'extern char red[], blue[]; int last(int);
int main(void) { __builtin_printf("%d %d", last(2), red[0] + blue[0]); }' > m.c
clang -O2 -fpie -pie -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c m.c -o a/out
clang -O2 -fpie -pie -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
