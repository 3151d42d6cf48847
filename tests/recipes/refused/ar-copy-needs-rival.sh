#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "of two equal copies, one lies in a member that asks for a symbol early, so GNU ld takes the other of two rivals"}
twice='template <class T> T twice(T x) { return 2 * x; } template int twice(int);'
echo "$twice int level(); int spare() { return level(); }" > x.cc
echo "$twice" > y.cc
echo 'int level() { return 1; }' > one.cc
echo 'int level(); int report() { return level(); }' > user.cc
echo 'int level() { return 2; }' > two.cc
echo 'template <class T> T twice(T); int report(); int main() { __builtin_printf("%d", twice(report())); }' > m.cc
g++ -O2 -c x.cc y.cc one.cc user.cc two.cc m.cc
ar rcsD a/out x.o y.o one.o user.o two.o
ar rcsD b/out y.o x.o one.o user.o two.o
for s in a b; do g++ -fuse-ld=bfd m.o $s/out -o $s/run; done
[ "$(a/run)" != "$(b/run)" ]
