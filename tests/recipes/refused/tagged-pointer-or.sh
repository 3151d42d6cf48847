#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an address is or-ed with flags, which passes for a mask, and the variables trade places"}
cat > or.cc <<'E'
#include <cstdio>
#include <cstdint>
#define N __attribute__((noipa))
#if A
long x = 1, y = 2;
#else
long y = 2, x = 1;
#endif
N uintptr_t tagged(uintptr_t flags) { return flags | (uintptr_t)(A ? &y : &x); }
int main() { printf("%ld\n", *(long *)(tagged(1) & ~7ul)); }
E
g++ -O2 -no-pie -fno-pie or.cc -DA=1 -o a/out
g++ -O2 -no-pie -fno-pie or.cc -DA=0 -o b/out
[ "$(a/out)" != "$(b/out)" ]
