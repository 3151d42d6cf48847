#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two thread-local arrays change places behind an anchor that mold names in a relocation"}
cat > x.c <<'E'
static __thread long P[4] = {P_, 1, 2, 3}, Q[4] = {Q_, 4, 5, 6};
long newer(long at) { return P[at - 1]++; }
long older(long at) { return Q[at - 1]++; }
E
build() { aarch64-linux-gnu-gcc -O1 -fPIC -c x.c "${@:2}" && mold -shared x.o -o "$1"; }
build a/out -DP=red -DP_=10 -DQ=blue -DQ_=20
build b/out -DP=blue -DP_=20 -DQ=red -DQ_=10
