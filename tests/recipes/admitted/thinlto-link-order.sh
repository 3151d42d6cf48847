#!/bin/bash
# {"verdict": ["ordering"], "why": "Same ThinLTO objects linked in another order; only the order of units (several share a name) changes"}
cat > x.c <<'S'
int scale(int v) { return v * 7 + 1; }
S
cat > y.c <<'S'
int scale(int);
int f(int p) { return scale(p) ^ 3; }
S
cat > z.c <<'S'
int scale(int);
int g(int q) { return scale(q) - 9; }
S
clang-19 -O2 -g -fPIC -fno-semantic-interposition -flto=thin -c x.c y.c z.c
clang-19 -O2 -flto=thin -fuse-ld=lld -shared -Wl,-Bsymbolic x.o y.o z.o -o a/out
clang-19 -O2 -flto=thin -fuse-ld=lld -shared -Wl,-Bsymbolic z.o y.o x.o -o b/out
