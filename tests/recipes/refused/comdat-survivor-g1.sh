#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "The surviving copy of an inline function comes from a -g1 unit, so gdb loses its parameters and locals; only ranges and location lists of survivors are compared"}
echo 'inline int twice(int value) { int result = value * 2; return result; }' > h.h
printf '#include "h.h"\nint other() { return twice(1); }\n' > lib.cc
printf '#include "h.h"\nint main() { return twice(21) - 42; }\n' > main.cc
g++ -g1 -c lib.cc; g++ -g -c main.cc
clang++-19 -fuse-ld=lld main.o lib.o -o a/out; clang++-19 -fuse-ld=lld lib.o main.o -o b/out
for s in a b; do echo $s: $(gdb -q -batch -ex 'break twice' -ex run -ex 'info args' $s/out 2>&1 | tail -1); done
