#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "Sections with two names feed one list of constructors"}
for n in x y; do
  echo "int puts(const char *); void $n(void) {} __attribute__((constructor)) static void hi(void) { puts(\"$n\"); }" > $n.c
done
echo 'void x(void), y(void); int main(void) { x(); y(); }' > m.c
gcc -O2 -c x.c
clang-19 -O2 -fno-use-init-array -c y.c
ar rcsD a/out x.o y.o
ar rcsD b/out y.o x.o
for l in bfd gold mold; do for s in a b; do gcc -fuse-ld=$l m.c $s/out -o run-$s; echo $l $(./run-$s); done; done
