#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "GNU ld takes the first definition after the member that asks for it, and that member moves"}
echo 'int f(void) { return 1; }' > x.c
echo 'int f(void) { return 2; }' > y.c
echo 'int f(void); int g(void) { return f(); }' > u.c
printf '#include <stdio.h>\nint g(void); int main(void) { printf("%%d", g()); }\n' > m.c
gcc -O2 -c x.c y.c u.c
ar rcsD a/out u.o x.o y.o
ar rcsD b/out x.o u.o y.o
for s in a b; do gcc m.c $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
