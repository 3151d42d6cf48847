#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "the surviving copy of an inline function leads to another type unit"}
cat > x.h <<'X'
struct Config {
  long first;
#ifdef TRACING
  long trace; long depth;
#else
  long depth; long trace;
#endif
};
inline int level(Config *c) { return c->first; }
X
printf '#include "x.h"\nint one(Config *c) { return level(c); }\n' > one.cc
printf '#include "x.h"\nlong room[8] = {1, 2, 3};\nint main() { return level((Config *)room); }\n' > two.cc
g++ -g -fdebug-types-section -c -DTRACING one.cc
g++ -g -fdebug-types-section -c two.cc
g++ -B/usr/lib/llvm-19/bin -fuse-ld=lld one.o two.o -o a/out
g++ -B/usr/lib/llvm-19/bin -fuse-ld=lld two.o one.o -o b/out
show() { gdb -q -batch -ex 'break level' -ex run -ex 'print c->depth' "$1/out" 2>&1 | tail -1; }
[ "$(show a)" != "$(show b)" ]
