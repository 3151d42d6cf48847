#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a string whose head is copied gets another merged tail"}
echo 'const char *p(char *b) { __builtin_memcpy(b, P, 16); return P; }' > p.c
echo 'const char *u(int i) { return i > 1 ? 0 : "diskset"; }' > u.c
echo 'const char *w(int i) { return i > 2 ? 0 : "tapeset"; }' > w.c
echo 'const char *p(char *), *u(int), *w(int); int main(void) { char b[16]; __builtin_printf("%s %s %s  ", p(b), u(1), w(1)); }' > m.c
clang-19 -O2 -DP='"Cannot write to diskset"' m.c p.c u.c w.c -o a/out
clang-19 -O2 -DP='"Cannot write to tapeset"' m.c p.c w.c u.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
