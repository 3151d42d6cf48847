#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two fields are written in each other's place, and only the address of a later base class is taken"}
cat > base2.cc <<'E'
#include <cstdio>
#define N __attribute__((noipa))
struct Pos { long x, y, z; };
struct Link { long id; };
struct D : Pos, Link {} d;
N void show(Link *l) { printf("%ld\n", static_cast<D *>(l)->x); }
N void f(long v) { (A ? d.x : d.y) = v; }
N void g(long v) { (A ? d.y : d.x) = v + 1; }
N void h(long v) { d.z = v; }
int main() { f(1); g(2); h(5); show(&d); }
E
g++ -O2 -s base2.cc -DA=1 -o a/out
g++ -O2 -s base2.cc -DA=0 -o b/out
[ "$(a/out)" != "$(b/out)" ]
