#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "one description of an inline function gives a variable a location with no list, and the other gives none"}
cat > h.h <<'X'
__attribute__((noinline)) inline int scale(int x, int k) {
  int twice = x * 2;
  return x + k;
}
X
echo '#include "h.h"
int one(int v) { return scale(v, 3) + 1; }' > one.cc
echo '#include "h.h"
int two(int v) { return scale(v, 4) + 2; }' > two.cc
echo 'int one(int), two(int); int main(int c, char **) { return one(c + 20) + two(c) == 0; }' > main.cc
F="-O2 -g -gno-statement-frontiers -gno-variable-location-views"
g++ $F -c main.cc one.cc
g++ $F -fno-var-tracking -c two.cc
g++ -B/usr/lib/llvm-19/bin -fuse-ld=lld main.o one.o two.o -o a/out
g++ -B/usr/lib/llvm-19/bin -fuse-ld=lld main.o two.o one.o -o b/out
show() { gdb -q -batch -ex 'break scale' -ex run -ex 'print twice' "$1/out" 2>&1 | tail -1; }
[ "$(show a)" != "$(show b)" ]
