#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two arrays change places, and a handler that follows a call that never returns indexes their base"}
cat > x.cc <<'E'
int before[48] = {1}, P[16] = {P_}, Q[16] = {Q_}, after[64] = {1}; long from = 48;
#include <assert.h>
__attribute__((noipa)) void fail(int n) { throw n; }
__attribute__((noipa)) int run(int n) { int *p = P - 48; __asm__("" : "+r"(p)); assert(n); try { fail(n); } catch (int) { return p[from]; } return 0; }
int main() { __builtin_printf("%d %d %d", run(1), red[0], blue[0]); }
E
g++ -O2 -fno-toplevel-reorder -fno-reorder-blocks-and-partition -fstack-protector-all -DP=red -DP_=3 -DQ=blue -DQ_=20 x.cc -o a/out
g++ -O2 -fno-toplevel-reorder -fno-reorder-blocks-and-partition -fstack-protector-all -DP=blue -DP_=20 -DQ=red -DQ_=3 x.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
