#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a string loses a merged tail that holds a control character"}
echo 'const char *p(void) { return P; }' > p.c
echo 'const char *q(int i) { return i ? "x" : 0; }' > q.c
cat > u.c <<'E'
const char *u(int i) { return i > 1 ? 0 : "disk\a"; }
E
echo 'const char *w(int i) { return i > 2 ? 0 : "tape"; }' > w.c
echo 'const char *p(void), *q(int), *u(int), *w(int); int main(void) { __builtin_printf("%s %s %s %s", p(), q(1), u(1), w(1)); }' > m.c
gcc -O2 -DP='"Warning:disk\a"' m.c p.c q.c u.c w.c -o a/out
gcc -O2 -DP='"Warning:"' m.c w.c q.c p.c u.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
