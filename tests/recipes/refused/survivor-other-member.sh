#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "the surviving copy of an inline function sees a member of another type"}
printf 'struct S { T v; };\nenum E { K = V };\n__attribute__((noinline)) inline int get(S *s, E e) { return s != 0; }\n' > h.h
printf '#include "h.h"\nint one() { S s{-1}; return get(&s, (E)1); }\n' > one.cc
printf '#include "h.h"\nint two() { S s{-1}; return get(&s, (E)1); }\n' > two.cc
echo 'int one(), two(); int main() { return one() - two(); }' > main.cc
g++ -g -c -DT=int -DV=1 one.cc; g++ -g -c -DT=float -DV=2 two.cc; g++ -g -c main.cc
g++ -B/usr/lib/llvm-19/bin -fuse-ld=lld main.o one.o two.o -o a/out; g++ -B/usr/lib/llvm-19/bin -fuse-ld=lld main.o two.o one.o -o b/out
for side in a b; do gdb -q -batch -ex 'break get' -ex run -ex 'print *s' -ex 'print e' $side/out 2>&1 | tail -2; done
