#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "whole-program devirtualization stores results before the vtables, which trade places while the results stay"}
cat > vcp.cc <<'E'
#include <cstdio>
#define N __attribute__((noinline))
struct B { virtual int n(int) const = 0; virtual void f() const = 0; };
struct R : B { int n(int) const override { return 33; } void f() const override { puts("r"); } };
struct P : B { int n(int k) const override { return k ? 11 : 22; } void f() const override { puts("p"); } };
struct Q : B { int n(int k) const override { return k ? 22 : 11; } void f() const override { puts("q"); } };
N void run(B *b) { b->f(); printf("%d\n", b->n(A)); }
N void r() { run(new R); }
#if A
N void p() { run(new P); } N void q() { run(new Q); puts("done"); }
#else
N void q() { run(new Q); puts("done"); } N void p() { run(new P); }
#endif
int main() { r(); p(); q(); }
E
clang++-19 -O2 -s -flto -fwhole-program-vtables -fvisibility=hidden -fuse-ld=lld -Wl,--gc-sections vcp.cc -DA=1 -o a/out
clang++-19 -O2 -s -flto -fwhole-program-vtables -fvisibility=hidden -fuse-ld=lld -Wl,--gc-sections vcp.cc -DA=0 -o b/out
[ "$(a/out)" != "$(b/out)" ]
