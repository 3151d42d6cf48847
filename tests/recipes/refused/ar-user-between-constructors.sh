#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "A member with no constructor moves, so GNU ld takes two that have one in another order"}
for n in x y; do
  echo "int puts(const char *); void $n(void) {} __attribute__((constructor)) static void hi(void) { puts(\"$n\"); }" > $n.c
done
echo 'void x(void), y(void); void g(void) { x(); y(); }' > u.c
echo 'void g(void); int main(void) { g(); }' > m.c
gcc -O2 -c x.c y.c u.c
ar rcsD a/out u.o x.o y.o
ar rcsD b/out x.o u.o y.o
for s in a b; do gcc m.c $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
