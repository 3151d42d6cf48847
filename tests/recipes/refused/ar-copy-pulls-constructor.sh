#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "equal copies, but only one of their members brings a constructor"}
cat > x.c <<'E'
int puts(const char *);
__attribute__((weak)) int f(void) { return 1; }
#if V
__attribute__((constructor)) static void hi(void) { puts("hi"); }
#endif
E
cat > m.c <<'E'
#include <stdio.h>
int f(void); int main(void) { printf("%d", f()); }
E
gcc -O2 -c -DV=0 x.c -o x.o
gcc -O2 -c -DV=1 x.c -o y.o
ar rcsD a/out x.o y.o
ar rcsD b/out y.o x.o
for s in a b; do gcc m.c $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
