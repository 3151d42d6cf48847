#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "the surviving copy of an inline function gives a local constant another value"}
cat > h.h <<'E'
__attribute__((noinline)) inline int get(int n) {
    const int level = LEVEL;
    if (level > 5) __builtin_trap();
    return n + 1;
}
E
printf '#include "h.h"\nint one(int n) { return get(n); }\n' > one.cc
printf '#include "h.h"\nint two(int n) { return get(n); }\n' > two.cc
echo 'int one(int), two(int); int main() { return one(1) - two(1); }' > main.cc
g++ -g -O1 -c -DLEVEL=1 one.cc
g++ -g -O1 -c -DLEVEL=2 two.cc
g++ -g -O1 -c main.cc
g++ -B/usr/lib/llvm-19/bin -fuse-ld=lld main.o one.o two.o -o a/out
g++ -B/usr/lib/llvm-19/bin -fuse-ld=lld main.o two.o one.o -o b/out
for side in a b; do gdb -q -batch -ex 'break get' -ex run -ex 'print level' $side/out 2>&1 | tail -1; done
