#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two thread-local arrays change places behind an anchor that mold names in a relocation"}
cat > x.c <<'E'
#define red_values {10, 1, 2, 3}
#define blue_values {20, 4, 5, 6}
static __thread long P[4] = P_, Q[4] = Q_;
long newer(long at) { return P[at - 1]++; }
long older(long at) { return Q[at - 1]++; }
E
build() { aarch64-linux-gnu-gcc -O1 -fPIC -c x.c "${@:2}" && mold -shared x.o -o "$1"; }
build a/out -DP=red -DP_=red_values -DQ=blue -DQ_=blue_values
build b/out -DP=blue -DP_=blue_values -DQ=red -DQ_=red_values
