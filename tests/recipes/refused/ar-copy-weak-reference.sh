#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "of two equal copies, one lies in a member that also asks for a third member, which a weak reference notices"}
echo 'extern int level WEAK; int read_level(int *); __attribute__((weak)) int f(void) { return read_level(&level); }' > x.c
echo 'int level = 7;' > level.c
echo 'int f(void); int read_level(int *p) { return p ? *p : 0; } int main(void) { __builtin_printf("%d", f()); }' > m.c
gcc -O2 -fPIC -c -DWEAK= x.c -o x.o
gcc -O2 -fPIC -c '-DWEAK=__attribute__((weak))' x.c -o y.o
gcc -O2 -c level.c
ar rcsD a/out x.o y.o level.o
ar rcsD b/out y.o x.o level.o
for s in a b; do gcc m.c $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
