#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "the surviving copy comes from a unit without macros"}
printf '#define LIMIT 5\ninline int level(int v) { return v < LIMIT; }\n' > x.h
printf '#include "x.h"\nint one() { return level(1); }\n' > one.cc
printf '#include "x.h"\nint main() { return level(9); }\n' > two.cc
g++ -g3 -c one.cc
g++ -g -c two.cc
g++ -B/usr/lib/llvm-19/bin -fuse-ld=lld one.o two.o -o a/out
g++ -B/usr/lib/llvm-19/bin -fuse-ld=lld two.o one.o -o b/out
show() { gdb -q -batch -ex 'break level' -ex run -ex 'print LIMIT' "$1/out" 2>&1 | tail -1; }
[ "$(show a)" != "$(show b)" ]
