#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "equal copies, but one of their members needs a third, which has a constructor"}
echo '__attribute__((weak)) int f(void) { return 1; }' > x.c
{ cat x.c; echo 'void z(void); void g(void) { z(); }'; } > y.c
echo 'int puts(const char *); void z(void) {} __attribute__((constructor)) static void hi(void) { puts("hi"); }' > z.c
echo 'int printf(const char *, ...), f(void); int main(void) { printf("%d", f()); }' > m.c
gcc -O2 -ffunction-sections -c x.c y.c z.c
ar rcsD a/out x.o y.o z.o
ar rcsD b/out y.o x.o z.o
for s in a b; do gcc m.c $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
