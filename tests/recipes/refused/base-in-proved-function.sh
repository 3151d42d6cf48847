#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their biased uses, in a function whose registers are renamed too"}
cat > x.c <<'E'
char s0[8] = {1}, s1[8] = {1}, s2[8] = {1}, s3[8] = {1}, s4[8] = {1}, s5[8] = {1}, s6[8] = {1}, P[8] = {P_}, Q[8] = {Q_};
#define SAME(one, other) ({ register long x __asm__(one) = code, y __asm__(other) = code; __asm__("add %1, %0; sub %1, %0" : "+r"(x) : "r"(y)); x; })
int first(long code) { return P[SAME(X, Y) - 48] + 2 * Q[code - 48]; }
int second(long code) { return code; }
E
echo 'extern char red[], blue[]; int first(long), second(long);
int main(void) { __builtin_printf("%d %d %d %d", first(48), second(48), red[1], blue[1]); }' > m.c
clang -O2 -fno-pie -no-pie -DP=red -DP_=3 -DQ=blue -DQ_=20 -DX='"r10"' -DY='"r11"' x.c m.c -o a/out
clang -O2 -fno-pie -no-pie -DP=blue -DP_=20 -DQ=red -DQ_=3 -DX='"r11"' -DY='"r10"' x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
