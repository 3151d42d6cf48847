#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "a user moves between equal copies, of which only one brings a constructor"}
echo '__attribute__((weak)) int f(void) { return 1; }' > x.c
{ cat x.c; echo 'int puts(const char *); __attribute__((constructor)) static void hi(void) { puts("hi"); }'; } > y.c
echo 'int f(void); int g(void) { return f(); }' > u.c
echo 'int printf(const char *, ...), g(void); int main(void) { printf("%d", g()); }' > m.c
gcc -O2 -c x.c y.c u.c
ar rcsD a/out u.o x.o y.o
ar rcsD b/out x.o u.o y.o
for s in a b; do gcc m.c $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
