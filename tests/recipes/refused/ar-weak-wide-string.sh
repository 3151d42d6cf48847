#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two weak copies return other wide strings"}
cat > x.c <<'E'
__attribute__((weak)) const void *f(void) { return V ? L"hello" : L"house"; }
E
cat > m.c <<'E'
#include <stdio.h>
const void *f(void); int main(void) { printf("%ls", (const int *)f()); }
E
gcc -O2 -c -DV=0 x.c -o x.o
gcc -O2 -c -DV=1 x.c -o y.o
ar rcsD a/out x.o y.o
ar rcsD b/out y.o x.o
for s in a b; do gcc m.c $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
