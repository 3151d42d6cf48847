#!/bin/bash
# Thread-local variables whose padding depends on the order of their units, and `link SIDE UNITS...`.
echo 'static __thread char a[1], b[SIZE]; int small(int i) { b[i]++; return ++a[0] + b[0]; }' > small.c
echo 'static __thread _Alignas(16) char c[17]; static __thread char d; int wide(int i) { c[i]++; return ++d + c[0]; }' > wide.c
echo 'int printf(const char *, ...), small(int), wide(int); int main(int n, char **v) { printf("%d %d", small(n), wide(n)); }' > main.c
link() { gcc -O2 -fPIC -fuse-ld=mold main.c "${@:2}" -o "$1/out"; }
