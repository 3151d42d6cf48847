#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "gcc writes .init_array.00200 and clang .init_array.200, and both feed one list"}
for n in x y; do
  echo "int puts(const char *); void $n(void) {} __attribute__((constructor(200))) static void hi(void) { puts(\"$n\"); }" > $n.c
done
echo 'void x(void), y(void); int main(void) { x(); y(); }' > m.c
gcc -O2 -c x.c
clang-19 -O2 -c y.c
ar rcsD a/out x.o y.o
ar rcsD b/out y.o x.o
for s in a b; do gcc -B/usr/lib/llvm-19/bin -fuse-ld=lld m.c -Wl,--whole-archive $s/out -Wl,--no-whole-archive -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
