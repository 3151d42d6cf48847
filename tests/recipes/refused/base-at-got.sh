#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two tables change places along with a biased use, whose base is the address of the GOT"}
cat > m.c <<'E'
char P[8] = {P_, P_ + 1}, Q[8] = {Q_, Q_ + 1};
__attribute__((noipa)) long f(long c) { return Q[c - '0']; }
__attribute__((noipa)) int g(void) { return red[0] * 3 + blue[0]; }
int main(int n, char **v) { __builtin_printf("%ld %d", f('0' + n), g()); }
E
build() { gcc -O2 -fno-pie -no-pie m.c "$@"; }
build -DP=red -DP_=3 -DQ=blue -DQ_=20 -o a/out
build -DP=blue -DP_=20 -DQ=red -DQ_=3 -o b/out
[ "$(a/out)" != "$(b/out)" ]
