#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "objects with a virtual function and a name such as Sum read as type_infos, and are exchanged"}
cat > x.cc <<'E'
#include <cstdio>
struct Op {
  const char *name; int (*f)(int);
  constexpr Op(const char *name, int (*f)(int)) : name(name), f(f) {}
  virtual void show() const { printf("%s %d\n", name, f(9)); }
};
inline int Sum(int x) { return x + x; }
inline int Subtract(int x) { return x - 1000; }
inline int Square(int x) { return x * x; }
#define OP(f) {#f, f}
const Op ops[] = {OP(Sum), ROWS};
int main(int n, char **) { ops[n].show(); }
E
clang++-19 -O2 -s '-DROWS=OP(Subtract), OP(Square)' x.cc -o a/out
clang++-19 -O2 -s '-DROWS=OP(Square), OP(Subtract)' x.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
