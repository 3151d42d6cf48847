#!/bin/bash
# {"verdict": ["ordering"], "why": "another unit has the surviving copy of an inline function, with type units"}
cat >h.h <<'F'
enum class E : int;
inline int f(int x) { E e=E(x); return (int)e; }
F
echo '#include "h.h"
enum class E : int { X }; int g(); int main() { return f(1) + g(); }' >1.cc
echo '#include "h.h"
int g() { return f(2); }' >2.cc
g++ -g -fdebug-types-section -c 1.cc 2.cc
g++ -fuse-ld=lld 1.o 2.o -o a/out
g++ -fuse-ld=lld 2.o 1.o -o b/out
