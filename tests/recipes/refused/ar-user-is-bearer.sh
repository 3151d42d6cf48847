#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "the user that moves between two rivals shares a list of its own with another member"}
echo 'int f(void) { return 1; }' > x.c
echo 'int f(void) { return 2; }' > y.c
echo 'int n; __attribute__((constructor)) static void init(void) { n = 1; } int f(void); int g(void) { return f(); }' > u.c
echo 'int k; __attribute__((constructor)) static void init(void) { k = 1; }' > w.c
echo 'int printf(const char *, ...), g(void); int main(void) { printf("%d", g()); }' > m.c
gcc -O2 -c x.c y.c u.c w.c
ar rcsD a/out u.o x.o y.o w.o
ar rcsD b/out x.o u.o y.o w.o
for s in a b; do gcc m.c $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
