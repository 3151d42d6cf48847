#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a constant changes by as much as the thread pointer's place"}
echo '__thread int t = 1; long code(void) { return K; } int main(void) { __builtin_printf("%ld %d", code(), t); }' > m.c
echo 'const char p[5000] = {1}; int one(int i) { return p[i]; }' > p.c
gcc -O2 -fno-pie -no-pie -fno-inline -DK=-4200000 m.c p.c -o a/out
gcc -O2 -fno-pie -no-pie -fno-inline -DK=-4200000 -Wl,-z,norelro m.c p.c -o b/out
tp() { readelf -lW $1/out | awk '$1 == "TLS" { print $3 "+" $6 }'; }
echo '_Alignas(64) const char q[4000] = {1}; int two(int i) { return q[i] + 1; }' > q.c
sed -i 's/^const char p.5000./_Alignas(4096) const char p[100]/' p.c
for _ in 1 2; do
  gcc -O2 -fno-pie -no-pie -fno-inline -DK="-$(($(tp a)))" m.c p.c q.c -o a/out
  gcc -O2 -fno-pie -no-pie -fno-inline -DK="-$(($(tp b)))" m.c q.c p.c -o b/out
done
[ "$(a/out)" != "$(b/out)" ]
