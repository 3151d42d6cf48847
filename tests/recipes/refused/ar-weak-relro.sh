#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two weak pointers are equal, and one lies in .data.rel.ro, so a write to it faults"}
echo 'extern int level; __attribute__((weak)) int *QUALIFIER current = &level;' > x.c
echo 'int level; extern int *current; int main(void) { current = 0; __builtin_puts("done"); }' > m.c
gcc -O2 -fPIC -c -DQUALIFIER= x.c -o x.o
gcc -O2 -fPIC -c -DQUALIFIER=const x.c -o y.o
ar rcsD a/out x.o y.o
ar rcsD b/out y.o x.o
for s in a b; do gcc m.c $s/out -Wl,-z,relro -o $s/run; done
[ "$(a/run)" != "$(b/run)" ]
