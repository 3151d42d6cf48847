#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "in the large model two arrays change places along with their use in a cold part, which inherits the address of the GOT"}
cat > x.c <<'E'
static int P[4] = {P_}, Q[4] = {Q_};
__attribute__((cold)) int note(int);
int rd(int *);
int f(int x) { rd(&x); if (x < 0) { note(0); return rd(P) + 1; } return x; }
int bump_red(void) { return ++red[0]; }
int bump_blue(void) { return --blue[0]; }
E
echo 'int f(int); int note(int x) { return x; } int rd(int *p) { return *p; }
int main(void) { __builtin_printf("%d", f(-1)); }' > m.c
gcc -O2 -mcmodel=large -fPIE -s -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c m.c -o a/out
gcc -O2 -mcmodel=large -fPIE -s -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
