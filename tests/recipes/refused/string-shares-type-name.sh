#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "GNU ld shares the name of a type with the tail of a string, which ends in another name with a new link order"}
cat > x.cc <<'E'
#include <cstdio>
#include <typeinfo>
struct Red { virtual ~Red() {} }; struct Tan { virtual ~Tan() {} };
Red *volatile r; Tan *volatile t;
__attribute__((noinline)) void show() { r = new Red; t = new Tan; puts(typeid(*r).name()); puts(typeid(*t).name()); }
__attribute__((noinline)) void say() { puts("expected the type " KIND); }
int main() { show(); say(); }
E
for n in 1 2 3 4 5 6; do echo "int plain$n(int i) { return i * $n + 77; }" > y$n.cc; done
g++ -O2 -c y?.cc
build() { g++ -Os -flto -fmerge-all-constants -fno-pie -no-pie -s "$@"; }
build -DKIND='"3Red"' x.cc y{1,2,3,4,5,6}.o -o a/out
build -DKIND='"3Tan"' y{6,5,4,3,2,1}.o x.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
