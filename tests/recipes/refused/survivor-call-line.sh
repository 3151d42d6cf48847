#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "the surviving copy's unit has an inlined call on another line"}
cat > x.h <<'E'
inline int total;
static inline void bump() { total++; }
__attribute__((noinline)) inline void level() {
#ifdef TRACING
  bump();
#else
  bump();
#endif
}
E
printf '#include "x.h"\nvoid one() { level(); }\n' > one.cc
printf '#include "x.h"\nint main() { level(); }\n' > two.cc
clang++-19 -O2 -g -c -DTRACING one.cc
clang++-19 -O2 -g -c two.cc
clang++-19 -fuse-ld=lld one.o two.o -o a/out
clang++-19 -fuse-ld=lld two.o one.o -o b/out
show() { gdb -q -batch -ex 'break bump' -ex run -ex up "$1/out" 2>&1 | tail -1; }
[ "$(show a)" != "$(show b)" ]
