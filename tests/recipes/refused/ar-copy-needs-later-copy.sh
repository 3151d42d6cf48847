#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "of two equal copies, one lies in a member that needs a second template, whose later copy brings a constructor"}
twice='template <class T> T twice(T x) { return 2 * x; } template int twice(int);'
half='template <class T> T half(T x) { return x / 2; } template int half(int);'
echo "$half" > first.cc
echo "$twice template <class T> T half(T); int spare() { return half(8); }" > x.cc
echo "$twice" > y.cc
echo "$half static int ready = __builtin_puts(\"plugin\");" > last.cc
echo 'template <class T> T twice(T); int main() { __builtin_printf("%d", twice(1)); }' > m.cc
g++ -O2 -c first.cc x.cc y.cc last.cc m.cc
ar rcsD a/out first.o x.o y.o last.o
ar rcsD b/out first.o y.o x.o last.o
for s in a b; do g++ -fuse-ld=bfd m.o $s/out -o $s/run; done
[ "$(a/run)" != "$(b/run)" ]
