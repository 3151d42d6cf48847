#!/bin/bash
# {"verdict": ["ordering"], "why": "gold leaves offsets that look like addresses for a discarded copy, and the .dwo files are missing"}
{ echo 'extern "C" int puts(const char*); inline __attribute__((noinline)) int in(int x){ volatile int v=x;'
  for i in {1..30}; do echo "{int k=v*$i; if(k&64) puts(\"a\"); v=k;}"; done; echo 'return v;}'; } > in.h
for u in x y; do printf '#include "in.h"\nint f%s(int v){return in(v);}\n' $u > $u.cc; done
echo 'int main(){}' > m.cc
g++ -O1 -g -gsplit-dwarf -fdebug-prefix-map="$PWD"=. -c m.cc x.cc y.cc
rm ./*.dwo
gcc -fuse-ld=gold m.o x.o y.o -o a/out; gcc -fuse-ld=gold m.o y.o x.o -o b/out
