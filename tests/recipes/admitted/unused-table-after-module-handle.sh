#!/bin/bash
# {"verdict": ["ordering"], "why": "other unused data follows __dso_handle on each side"}
echo 'int puts(const char *); static int f(void) { return puts("first"); } int (*first[])(void) = {f};' > x.c
echo 'long second[] = {71, 72, 73}; int g(int x) { return x * 7; }' > y.c
for n in 1 2 3; do echo "long count$n = $n; int h$n(int x) { return count$n += x * 1$n; }" > z$n.c; done
echo 'int main(void) { return 0; }' > main.c
gcc -O2 -s main.c x.c z1.c z2.c z3.c y.c -o a/out
gcc -O2 -s y.c z3.c z2.c main.c z1.c x.c -o b/out
