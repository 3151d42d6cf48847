#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two arrays change places, and their base goes to the constructor of ios_base::Init before it is indexed"}
cat > x.cc <<'E'
int before[64] = {1}, P[16] = {P_}, Q[16] = {Q_}, after[64] = {1}; long from = 48;
#include <ios>
#include <new>
__attribute__((noipa)) int get(int *p) { return p[from]; }
int main() { int *p = P - 48; __asm__("" : "+r"(p)); new (p) std::ios_base::Init; __builtin_printf("%d %d %d", get(p), red[0], blue[0]); }
E
g++ -O2 -fno-toplevel-reorder -DP=red -DP_=3 -DQ=blue -DQ_=20 x.cc -o a/out
g++ -O2 -fno-toplevel-reorder -DP=blue -DP_=20 -DQ=red -DQ_=3 x.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
