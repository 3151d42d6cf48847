#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two variables change places along with their uses, and each is only the second word of a pair that is loaded from a section anchor"}
cat > x.c <<'E'
long calls = 9, hits = 1, P = P_, misses = 2, Q = Q_;
long first(void) { calls++; return hits * P; }
long second(void) { calls++; return misses * Q; }
E
echo 'long first(void), second(void); int main(void) { __builtin_printf("%ld %ld", first(), second()); }' > m.c
build="aarch64-linux-gnu-gcc -O2 x.c m.c"
$build -DP=red -DP_=3 -DQ=blue -DQ_=20 -o a/out
$build -DP=blue -DP_=20 -DQ=red -DQ_=3 -o b/out
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
