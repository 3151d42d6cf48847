#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "mold relaxes local-dynamic code to positive offsets, and two thread-local variables change places along with their uses"}
cat > x.c <<'E'
static __thread int P = P_, Q = Q_;
__attribute__((noinline)) void set(int n) { P += n; Q *= n; }
__attribute__((noinline)) int f(void) { return P * 100 + Q; }
int main(int n, char **v) { __builtin_printf("%d\n", f()); return n > 5 ? (set(n), 1) : 0; }
E
gcc -O2 -fPIC -fuse-ld=mold -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c -o a/out
gcc -O2 -fPIC -fuse-ld=mold -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
