#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two units index another table that begins with zeros, and the rest of each table has its own user"}
echo 'const int red[4] = {0, 0, 3, 4};' > r.c
echo 'const int blue[4] = {0, 0, 20, 30};' > b.c
echo 'extern const int red[]; int gx(void) { return red[2]; }' > x.c
echo 'extern const int blue[]; int gy(void) { return blue[2] + 1; }' > y.c
echo 'extern const int P[]; int f(long i) { return P[i]; }' > f.c
echo 'extern const int P[]; int g(long i) { return P[i] * 5; }' > g.c
echo 'int f(long), g(long), gx(void), gy(void); int main(int n, char **v) { __builtin_printf("%d %d %d %d", f(n + 1), g(n + 2), gx(), gy()); }' > m.c
gcc -O2 -s -DP=red m.c f.c x.c g.c y.c r.c b.c -o a/out
gcc -O2 -s -DP=blue m.c g.c y.c f.c x.c r.c b.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
