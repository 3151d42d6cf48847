#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two functions of a member change places, so lld finds a template's copy in a member that it has, and leaves out the one with a constructor"}
echo 'template <class T> T twice(T x) { return x + x; }' > twice.h
cat > inst.cc <<'END'
#include <cstdio>
#include "twice.h"
template int twice(int);
static int registered = std::puts("registered");
END
printf '#include "twice.h"\nint area(int x) { return twice(x) * x; }\n' > area.cc
top='template <class T> T twice(T); int area(int);'
one='int one(int x) { return twice(x) + 1; }'
two='int two(int x) { return area(x) + 2; }'
printf '%s\n' "$top" "$one" "$two" > a/user.cc
printf '%s\n' "$top" "$two" "$one" > b/user.cc
echo 'int one(int); int main() { return one(0) - 1; }' > main.cc
g++ -c inst.cc area.cc main.cc
for s in a b; do
  (cd $s && g++ -c user.cc && ar rcD out ../inst.o ../area.o user.o)
  clang++-19 -fuse-ld=lld main.o $s/out -o $s/run
done
[ "$(a/run)" != "$(b/run)" ]
