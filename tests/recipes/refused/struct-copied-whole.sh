#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two fields are written in each other's place, and the struct is read only by one 16-byte load"}
cat > wide.cc <<'E'
#include <cstdio>
struct P { int a, b, c, d; };
static P g;
__attribute__((noinline)) void setx(int v) { (A ? g.b : g.c) = v; }
__attribute__((noinline)) void sety(int v) { (A ? g.c : g.b) = v; }
__attribute__((noinline)) void put(P *p) { *p = g; }
int main(int n, char **) { setx(n); sety(n+1); P p; put(&p); printf("%d %d\n", p.b, p.c); }
E
g++ -O2 -s wide.cc -DA=1 -o a/out
g++ -O2 -s wide.cc -DA=0 -o b/out
[ "$(a/out)" != "$(b/out)" ]
