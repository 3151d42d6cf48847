#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two members offer one template instance, and the one that comes first on one side also replaces operator new"}
echo 'template <class T> __attribute__((noinline)) T twice(T x) { return x + x; }' > t.h
printf '#include "t.h"\nint plain(int x) { return twice(x); }\n' > plain.cc
cat > count.cc <<'END'
#include "t.h"
#include <cstdio>
#include <cstdlib>
void *operator new(std::size_t size) { puts("new"); return malloc(twice((int)size)); }
END
printf '#include "t.h"\n#include <stdexcept>\nextern template int twice(int);\nint main() { std::runtime_error e("x"); return twice(0); }\n' > main.cc
g++ -O1 -c plain.cc count.cc main.cc
ar rcsD a/out plain.o count.o
ar rcsD b/out count.o plain.o
for s in a b; do g++ main.o $s/out -o $s/run; done
[ "$(a/run)" != "$(b/run)" ]
