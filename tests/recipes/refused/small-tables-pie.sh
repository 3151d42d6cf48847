#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two tables of eight bytes change places along with their biased uses, and are otherwise only read directly"}
cat > f.c <<'E'
char P[8] = {P_, P_ + 1}, Q[8] = {Q_, Q_ + 1};
long f(long c) { return P[c - '0'] * 3 - Q[c - '0']; }
E
echo 'long f(long); int gx(void), gy(void); int main(int n, char **v) { __builtin_printf("%ld %d %d", f(48 + n), gx(), gy()); }' > m.c
echo 'extern char red[]; int gx(void) { return red[0]; }' > x.c
echo 'extern char blue[]; int gy(void) { return blue[0] + 1; }' > y.c
gcc -O2  -DP=red -DP_=3 -DQ=blue -DQ_=20 f.c m.c x.c y.c -o a/out
gcc -O2  -DP=blue -DP_=20 -DQ=red -DQ_=3 f.c m.c y.c x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
