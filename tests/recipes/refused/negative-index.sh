#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two tables change places along with their use by a negative code, whose base is the start of a later variable"}
echo 'int P[4] = {P_, P_ + 1}, Q[4] = {Q_, Q_ + 1}; long f(long code) { return P[code + 12]; }' > f.c
echo 'int pad[4] = {9}, later[4] = {8}, last[4] = {6};' > l.c
echo 'long f(long); int gx(int), gy(int); extern int later[], pad[], last[]; int main(int n, char **v) { __builtin_printf("%ld %d %d %d", f(n - 12), gx(n), gy(n), later[0] + pad[0] + last[0]); }' > m.c
echo 'extern int red[]; int gx(int i) { return red[0] + i; }' > x.c
echo 'extern int blue[]; int gy(int i) { return blue[0] - i; }' > y.c
sed -i 's/^int P\[4\] = .*Q_ + 1}; long/int P[4] = {P_, P_ + 1}, gap[4] = {5}, Q[4] = {Q_, Q_ + 1}; long/; s/code + 12/code + 16/' f.c; sed -i 's/n - 12/n - 16/' m.c
clang-19 -O2 -fno-pie -no-pie -DP=red -DP_=3 -DQ=blue -DQ_=20 f.c l.c m.c x.c y.c -o a/out
clang-19 -O2 -fno-pie -no-pie -DP=blue -DP_=20 -DQ=red -DQ_=3 f.c l.c m.c y.c x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
