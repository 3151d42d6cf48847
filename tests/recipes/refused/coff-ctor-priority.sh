#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "The number in .ctors.NNNNN is the constructor's priority, by which the linker sorts"}

for s in a b; do
  [ $s = a ] && p=101 || p=60000
  echo "void setup(void); __attribute__((constructor($p))) static void init(void) { setup(); }" > t.c
  x86_64-w64-mingw32-gcc -O2 -c t.c -o $s/out; llvm-objdump -h $s/out | grep ctors
done
