#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two units index another string from 1, and the base is the terminator of whatever comes before it"}
echo 'const char *u(void) { return "xyzw"; }' > u.c
echo 'const char *w(int i) { return i ? 0 : "NESW"; }' > w.c
echo 'const char *k(int i) { return i > 3 ? 0 : "other"; }' > k.c
echo 'const char *l(int i) { return i > 4 ? 0 : "label"; }' > l.c
echo 'int g(long i) { return S[i - 1]; }' > g.c
echo 'int h(long i) { return S[i - 1] + 1; }' > h.c
echo 'int g(long); int main(int n, char **v) { __builtin_printf("%c", g(n)); }' > m.c
gcc -O2 -fno-pie -no-pie -DS='"xyzw"' m.c k.c u.c g.c l.c w.c h.c -o a/out
gcc -O2 -fno-pie -no-pie -DS='"NESW"' m.c l.c w.c h.c k.c u.c g.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
