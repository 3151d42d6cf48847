#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two fields are written in each other's place, and only the address of a later base class is taken, while a virtual function moves"}
cat > x.cc <<'E'
#include <cstdio>
struct Base { virtual int id() { return 0; } };
template <int K> struct T : Base { static constexpr bool straight = K == 1; int id() override { return K; } };
Base *volatile object;
#define N __attribute__((noipa))
struct Pos { long x, y, z; };
struct Link { long id; };
struct D : Pos, Link {} d;
N void show(Link *l) { printf("%ld\n", static_cast<D *>(l)->x); }
N void f(long v) { (T<ONE>::straight ? d.x : d.y) = v; }
N void g(long v) { (T<ONE>::straight ? d.y : d.x) = v + 1; }
N void h(long v) { d.z = v; }
N void check() { f(1); g(2); h(5); show(&d); }
int main() { check(); object = new T<1>; object = new T<2>; }
E
g++ -std=c++17 -O2 -s -DONE=1 x.cc -o a/out
g++ -std=c++17 -O2 -s -DONE=2 x.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
