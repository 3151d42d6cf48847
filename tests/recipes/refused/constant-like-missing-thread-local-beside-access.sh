#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "a constant beside a thread-local access changes by as much as the thread pointer's place"}
echo '__thread int t = 1; long code(int **to) { *to = &t; return K; } int main(void) { int *p; __builtin_printf("%ld", code(&p)); }' > m.c
echo '_Alignas(4096) const char p[100] = {1}; int one(int i) { return p[i]; }' > p.c
echo '_Alignas(64) const char q[4000] = {1}; int two(int i) { return q[i] + 1; }' > q.c
tp() { readelf -lW $1/out | awk '$1 == "TLS" { print $3 "+" $6 }'; }
gcc -O2 -fno-inline -DK=-20000 m.c p.c q.c -o a/out
gcc -O2 -fno-inline -DK=-20000 m.c q.c p.c -o b/out
gcc -O2 -fno-inline -DK="-$(($(tp a)))" m.c p.c q.c -o a/out
gcc -O2 -fno-inline -DK="-$(($(tp b)))" m.c q.c p.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
