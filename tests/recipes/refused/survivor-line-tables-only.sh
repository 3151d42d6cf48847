#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "the surviving copy comes from a unit with line tables only, which names it another way"}
cat > x.h <<'E'
__attribute__((always_inline)) inline int twice(int v) { return v * 2; }
inline int level(int value) { int result = twice(value); return result; }
E
printf '#include "x.h"\nint one() { return level(1); }\n' > one.cc
printf '#include "x.h"\nint main() { return level(21) - 42; }\n' > two.cc
clang++-19 -gline-tables-only -c one.cc
clang++-19 -g -c two.cc
clang++-19 -fuse-ld=lld one.o two.o -o a/out
clang++-19 -fuse-ld=lld two.o one.o -o b/out
show() { gdb -q -batch -ex 'break level' -ex run -ex 'info args' "$1/out" 2>&1 | tail -1; }
[ "$(show a)" != "$(show b)" ]
