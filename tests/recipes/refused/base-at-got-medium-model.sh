#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two tables change places along with a biased use, whose base is the address of the GOT, in a function that also reaches large data"}
cat > m.c <<'E'
long P[2] = {P_, P_ + 1}, Q[2] = {Q_, Q_ + 1};
char line[20000], seen[1 << 20];
__attribute__((noipa)) long f(long c) { seen[c]++; return Q[c - 7]; }
__attribute__((noipa)) int g(void) { return red[0] * 3 + blue[0]; }
int main(int n, char **v) { __builtin_printf("%ld %d", f(7 + n), g()); }
E
build() { gcc -O2 -fno-pie -no-pie -mcmodel=medium m.c "$@"; }
build -DP=red -DP_=3 -DQ=blue -DQ_=20 -o a/out
build -DP=blue -DP_=20 -DQ=red -DQ_=3 -o b/out
[ "$(a/out)" != "$(b/out)" ]
