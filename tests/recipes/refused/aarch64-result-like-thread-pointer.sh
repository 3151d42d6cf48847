#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "another field of a result is stored through x8, which holds the thread pointer later"}
for u in 1 2 3 4 5 6; do echo "__thread long t$u = $u; long get$u(long v) { return t$u * v + $u; }" > u$u.c; done
cat > f.c <<'X'
struct big { long f[6]; };
extern __thread long t3; void use(void);
struct big make(long v) { struct big r; r.f[FIELD] = v; use(); t3++; return r; }
X
cat > m.c <<'X'
#include <stdio.h>
struct big { long f[6]; }; struct big make(long);
void use(void) {}
int main(void) { struct big r = make(42); printf("%d %d\n", r.f[2] == 42, r.f[3] == 42); }
X
C="clang-19 --target=aarch64-linux-gnu -O2 -ftls-model=local-exec"
$C -c m.c u?.c
$C -DFIELD=2 -c f.c; aarch64-linux-gnu-gcc m.o f.o u{1,2,3,4,5,6}.o -o a/out
$C -DFIELD=3 -c f.c; aarch64-linux-gnu-gcc m.o f.o u{2,1,3,4,5,6}.o -o b/out
run() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$1/out"; }
[ "$(run a)" != "$(run b)" ]
