#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two locals of one name exchange their types in the surviving copy"}
cat > x.h <<'E'
inline int level() {
  { FIRST v = -1; (void)v; }
  { SECOND v = -1; (void)v; }
  return 0;
}
E
printf '#include "x.h"\nint one() { return level(); }\n' > one.cc
printf '#include "x.h"\nint main() { return level(); }\n' > two.cc
g++ -g -gno-column-info -c -DFIRST=int -DSECOND=unsigned one.cc
g++ -g -gno-column-info -c -DFIRST=unsigned -DSECOND=int two.cc
g++ -B/usr/lib/llvm-19/bin -fuse-ld=lld one.o two.o -o a/out
g++ -B/usr/lib/llvm-19/bin -fuse-ld=lld two.o one.o -o b/out
show() { gdb -q -batch -ex 'break level' -ex run -ex 'whatis v' "$1/out" 2>&1 | tail -1; }
[ "$(show a)" != "$(show b)" ]
