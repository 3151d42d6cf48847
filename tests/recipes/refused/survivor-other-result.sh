#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "the surviving copy has another return type"}
cat > h.h <<'E'
__attribute__((noinline)) inline T get(int n) { return n - 2; }
E
printf '#include "h.h"\nint one(int n) { return get(n); }\n' > one.cc
printf '#include "h.h"\nint two(int n) { return get(n); }\n' > two.cc
echo 'int one(int), two(int); int main() { return one(1) - two(1); }' > main.cc
g++ -g -O1 -c -DT=int one.cc
g++ -g -O1 -c -DT=unsigned two.cc
g++ -g -O1 -c main.cc
g++ -B/usr/lib/llvm-19/bin -fuse-ld=lld main.o one.o two.o -o a/out
g++ -B/usr/lib/llvm-19/bin -fuse-ld=lld main.o two.o one.o -o b/out
for side in a b; do gdb -q -batch -ex 'break get' -ex run -ex 'finish' $side/out 2>&1 | tail -1; done
