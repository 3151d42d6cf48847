#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Two functions of a library update the last field of each other's large thread-local struct"}
cat > x.c <<'E'
#include <stdio.h>
static __thread struct { int a[1500], n; } p = {{1}, 2}, q = {{3}, 4};
__attribute__((noinline)) int f(int n) { return P.n += n; }
__attribute__((noinline)) int g(int n) { return Q.n *= n + 6; }
void run(int n) { printf("%d %d\n", f(n), g(n)); }
E
clang-19 -O2 -fPIC -shared -fuse-ld=lld -DP=p -DQ=q x.c -o a/out; clang-19 -O2 -fPIC -shared -fuse-ld=lld -DP=q -DQ=p x.c -o b/out
echo 'void run(int); int main(int n, char **v) { run(n); }' > m.c; for s in a b; do gcc m.c $s/out -o $s.prog; done
[ "$(./a.prog)" != "$(./b.prog)" ]
