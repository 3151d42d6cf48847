#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two classes trade the offsets of their virtual base, 9 and 10, and their vtables trade places"}
cat > vb.cc <<'E'
#include <cstdio>
#define N __attribute__((noipa))
struct V { char v; };
struct I : virtual V { virtual void f() = 0; };
struct R : I { void f() override; };
struct P : I { char pad[A ? 1 : 2]; void f() override; };
struct Q : I { char pad[A ? 2 : 1]; void f() override; };
void R::f() { puts("r"); }
#if A
void P::f() { puts("p"); } void Q::f() { puts("q"); }
#else
void Q::f() { puts("q"); } void P::f() { puts("p"); }
#endif
N void run(I *i) { i->f(); printf("%td\n", (char*)static_cast<V*>(i) - (char*)i); }
int main() { run(new R); run(new P); run(new Q); }
E
g++ -O0 -s vb.cc -DA=1 -o a/out
g++ -O0 -s vb.cc -DA=0 -o b/out
[ "$(a/out)" != "$(b/out)" ]
