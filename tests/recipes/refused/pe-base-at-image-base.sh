#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a stored base equals the image's, as the runtime's own pointer does, and stands for another array"}
cat > x.c <<'E'
long long P[4] = {P_}, Q[4] = {Q_}, *volatile base = P - BIAS;
int use(void) { return red[1]++ + blue[2]--; }
int main(void) { return base[BIAS]; }
E
build() { x86_64-w64-mingw32-gcc -w -O2 -fno-toplevel-reorder -Wl,--no-insert-timestamp "${@:2}" x.c -o out.exe && mv out.exe "$1/out"; }
build a -DBIAS=1 -DP=red -DP_=3 -DQ=blue -DQ_=20
bias=$(((0x$(x86_64-w64-mingw32-nm a/out | awk '$3 == "red" { print $1 }') - 0x140000000) / 8))
build a -DBIAS=$bias -DP=red -DP_=3 -DQ=blue -DQ_=20
build b -DBIAS=$bias -DP=blue -DP_=20 -DQ=red -DQ_=3
