#!/bin/bash
# {"verdict": ["ordering"], "why": "gold leaves SHF_GROUP on kept relocations in one order only"}
cat >x.cc <<X
#include <cstdio>
struct B { virtual int f(int); };
int B::f(int x) { if (x > 5) throw 1; return x; }
int g(int x) { try { B *volatile b = new B; return b->f(x); } catch (int) { return puts("caught"); } }
X
echo "int g(int), h(int); int main(int c, char **) { return g(c) - h(c); }" >m.cc
echo "int k(int x) { return x * 77; } int h(int x) { return x; }" >y.cc
echo 'const char *const names[] = {"p", "q"}; const char *n(int i) { return names[i]; }' >>y.cc
g++ -O2 -g -c m.cc x.cc y.cc
g++ -fuse-ld=gold -Wl,--emit-relocs m.o y.o x.o -o a/out
g++ -fuse-ld=gold -Wl,--emit-relocs x.o y.o m.o -o b/out
a/out; b/out
