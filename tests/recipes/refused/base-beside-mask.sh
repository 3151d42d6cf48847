#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two arrays change places along with their uses. Their base is handed on, and masked in the instruction beside it"}
cat > x.c <<'E'
int before[64] = {1}, P[16] = {P_}, Q[16] = {Q_}, after[64] = {1};
long from = 48;
__attribute__((noinline)) int get(int *chosen, int *fallback) { return (chosen ? chosen : fallback)[from]; }
__attribute__((noinline)) int run(unsigned long on) { return get((int *)((unsigned long)(P - 48) & -on), P - 48); }
int main(void) { __builtin_printf("%d %d %d", run(from & 1), red[0], blue[0]); }
E
gcc -O2 -fno-pie -no-pie -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c -o a/out
gcc -O2 -fno-pie -no-pie -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
