#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two variables behind an anchor change places along with their uses, in a new link order"}
cat > x.c <<'E'
static int count = 1, P = P_, Q = Q_;
int get(void) { return count++ + P; }
int bump_red(void) { return ++red; }
int bump_blue(void) { return --blue; }
E
for n in 1 2 3 4; do echo "int own$n = $n; int plain$n(int i) { return i * own$n + $n; }" > y$n.c; done
echo 'int get(void); int main(void) { __builtin_printf("%d", get()); }' > m.c
cc() { aarch64-linux-gnu-gcc -O2 -s "$@"; }
cc -DP=red -DP_=3 -DQ=blue -DQ_=20 m.c x.c y{1,2,3,4}.c -o a/out
cc -DP=blue -DP_=20 -DQ=red -DQ_=3 y{4,3,2,1}.c x.c m.c -o b/out
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
