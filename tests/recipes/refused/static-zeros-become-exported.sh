#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "in a stripped file, a function passes an exported array instead of a static one, which goes; the address passes for the end of what lies before"}
cat > a/m.c <<'E'
#include <stdio.h>
static int own[4], other[4];
int shared[4];
__attribute__((noinline)) int bump(int *p) { return ++*p; }
__attribute__((noinline)) int f(void) { return bump(own); }
__attribute__((noinline)) int g(void) { return bump(other); }
int main(void) { bump(shared); int x = f(); printf("%d %d\n", x, g()); }
E
sed 's/return bump(own)/return bump(shared)/' a/m.c > b/m.c
for s in a b; do (cd $s && clang-19 -O2 -s -rdynamic m.c -o out); done
[ "$(a/out)" != "$(b/out)" ]
