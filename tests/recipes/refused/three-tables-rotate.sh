#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "three static tables rotate along with their uses, whose bases lie in a named neighbour"}
cat > x.c <<'E'
int before[64] = {1};
static int red[4] = {3}, blue[4] = {20}, green[4] = {7};
int first(long code) { return P[code - 48]++; }
int second(long code) { return Q[code - 48]--; }
int third(long code) { return R[code - 48] *= 2; }
E
echo 'int first(long), second(long), third(long);
int main(void) { __builtin_printf("%d %d %d", first(48), second(48), third(48)); }' > m.c
clang -O2 -fno-pie -DP=red -DQ=blue -DR=green -c x.c -o a/out
clang -O2 -fno-pie -DP=blue -DQ=green -DR=red -c x.c -o b/out
clang -no-pie a/out m.c -o one
clang -no-pie b/out m.c -o two
[ "$(./one)" != "$(./two)" ]
