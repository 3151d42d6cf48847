#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places, and a function adds the base of one to two indexes in a row"}
cat > x.c <<'E'
char before[64] = {1}, P[8] = {P_}, Q[8] = {Q_}, after[64] = {1};
int minus(char *, char *);
int first(long a, long b) { return minus(&P[a - 48], &P[b - 48]); }
E
echo 'extern char red[], blue[]; int first(long, long);
int minus(char *a, char *b) { return *a - *b; }
int main(void) { __builtin_printf("%d %d", first(48, 49), red[1] + blue[1]); }' > m.c
gcc -O2 -fno-pie -no-pie -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c m.c -o a/out
gcc -O2 -fno-pie -no-pie -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
