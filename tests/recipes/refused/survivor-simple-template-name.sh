#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "two units spell the name of a template differently, and only one describes its variables"}
cat > h.h <<'X'
__attribute__((always_inline)) inline int dbl(int v) { return v * 2; }
template <class T> T scale(T x, T k) {
  T twice = dbl(x);
  return twice + k;
}
X
echo '#include "h.h"
int one(int v) { return scale(v, 3) + 1; }' > one.cc
echo '#include "h.h"
int two(int v) { return scale(v, 4) + 2; }' > two.cc
echo 'int one(int), two(int); int main(int c, char **) { return one(c + 20) + two(c) == 0; }' > main.cc
clang++-19 -g -gsimple-template-names -c main.cc one.cc
clang++-19 -gline-tables-only -gsimple-template-names -c two.cc
clang++-19 -fuse-ld=lld main.o one.o two.o -o a/out
clang++-19 -fuse-ld=lld main.o two.o one.o -o b/out
show() { gdb -q -batch -ex 'break h.h:4' -ex run -ex 'print twice' "$1/out" 2>&1 | tail -1; }
[ "$(show a)" != "$(show b)" ]
