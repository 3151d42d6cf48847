#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "Another unit describes the surviving copy of an inline function, and there its variable is unsigned"}
cat > x.h <<'E'
inline int f(int a) { Count v = -1;
  return a; }
E
printf 'typedef int Count;\n#include "x.h"\nint one() { return f(1); }\n' > 1.cc
printf 'typedef unsigned Count;\n#include "x.h"\nint main() { return f(0); }\n' > 2.cc
g++ -g -c 1.cc 2.cc
g++ -B/usr/lib/llvm-19/bin -fuse-ld=lld 1.o 2.o -o a/out
g++ -B/usr/lib/llvm-19/bin -fuse-ld=lld 2.o 1.o -o b/out
for s in a b; do echo "$s: $(gdb -nx -q -batch -ex 'break x.h:2' -ex run -ex 'info locals' $s/out 2>&1 | tail -1)"; done
