#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "Another unit describes the surviving copy of an inline function, and there its parameter has another type"}
cat > x.h <<'E'
struct Config {
    int level;
#ifdef TRACING
    const char *trace;
#endif
};
inline int level(Config *config) { return config->level; }
E
printf '#include "x.h"\nint one(Config *c) { return level(c); }\n' > one.cc
printf '#include "x.h"\nlong room[2];\nint main() { return level((Config *)room); }\n' > two.cc
g++ -g -c -DTRACING one.cc
g++ -g -c two.cc
g++ -B/usr/lib/llvm-19/bin -fuse-ld=lld one.o two.o -o a/out
g++ -B/usr/lib/llvm-19/bin -fuse-ld=lld two.o one.o -o b/out
for s in a b; do gdb -q -batch -ex 'break level' -ex run -ex 'print *config' $s/out 2>&1 | tail -1; done
