#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a tail call starts a state machine in its other state; clang puts the callee and its helpers next, which reads as a relink and a missing weak function"}
cat > x.c <<'E'
#include <stdio.h>
#define N __attribute__((noinline)) static
#define SAY(f, k) N void f(int n) { for (int i = 0; i < n; i++) printf(#f " %d %d\n", i * k, n / k); puts(#f); }
SAY(r1, 3) SAY(r2, 5) SAY(r3, 7) SAY(b1, 9) SAY(b2, 11) SAY(b3, 13) SAY(b4, 15)
N void blue(int n);
N void red(int n) { r1(n); r2(n); r3(n); if (n) blue(n - 1); }
N void blue(int n) { b1(n); b2(n); b3(n); b4(n); if (n) red(n - 1); }
void start(int n) { V(n + 1); }
E
echo 'void start(int); int main(void) { start(1); }' > m.c
cc() { clang-19 --target=aarch64-linux-gnu -O2 m.c x.c "$@"; }
cc -DV=red -o a/out
cc -DV=blue -o b/out
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
