#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a pointer is compared with another function, which is emitted in the place of the first, and that address passes for a bound of a string nearby"}
cat > x.cc <<'E'
#include <cstdio>
template <int K> [[gnu::noinline]] void state() { puts(K ? "running" : "stopped"); }
void (*volatile current)();
[[gnu::noinline]] void check() { if (current == state<ONE>) puts("same"); }
int main() { state<0>(); state<1>(); current = state<0>; check(); }
E
clang++-19 -O2 -DONE=0 x.cc -o a/out
clang++-19 -O2 -DONE=1 x.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
