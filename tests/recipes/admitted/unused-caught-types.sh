#!/bin/bash
# {"verdict": ["ordering"], "why": "an exception table lists types that no call site leads to"}
cat > x.cc <<'E'
struct A {};
void risky(int);
int run(int x) {
  try { risky(x); } catch (A) { return 1; }
  return 0;
}
E
g++ -O1 -fPIC -S x.cc
# GNAT keeps the types of handlers that were optimized away.
awk '/DW.ref._ZTI1A-\./ && !done++ { print; print } { print }' x.s > more.s
echo 'void risky(int x) { if (x) throw x; }' > y.cc
echo 'int run(int); long pad[5] = {1}; int main(int n, char **) { return run(pad[n]); }' > main.cc
g++ -O1 -fPIC -c more.s y.cc main.cc
g++ main.o more.o y.o -o a/out
g++ y.o more.o main.o -o b/out
