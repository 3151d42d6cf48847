#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "a member of bitcode that asks for a symbol moves between two rivals"}
echo 'int f(void) { return 1; }' > x.c
echo 'int f(void) { return 2; }' > y.c
echo 'int f(void); int g(void) { return f(); }' > u.c
echo 'int printf(const char *, ...), g(void); int main(void) { printf("%d", g()); }' > m.c
clang-19 -O2 -flto -c x.c y.c u.c
/usr/lib/llvm-19/bin/llvm-ar rcsD a/out u.o x.o y.o
/usr/lib/llvm-19/bin/llvm-ar rcsD b/out x.o u.o y.o
for s in a b; do clang-19 -flto -fuse-ld=bfd m.c $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
