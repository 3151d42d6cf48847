#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places, and the end of one shares a variable with a pointer that is read on another path"}
cat > x.c <<'E'
int before[4] = {1}, P[4] = {P_, P_, P_, P_}, Q[4] = {Q_, Q_, Q_, Q_}, after[4] = {2};
int *cut(int *at) {
  int *end = Q + 4;
  if (at) end = at;
  if (at) *end = 0;
  return end;
}
E
echo 'extern int red[], blue[]; int *cut(int *);
int main(void) { __builtin_printf("%d %d %d", cut(0)[-1], red[0], blue[0]); }' > m.c
gcc -O0 -fno-pie -no-pie -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c m.c -o a/out
gcc -O0 -fno-pie -no-pie -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
