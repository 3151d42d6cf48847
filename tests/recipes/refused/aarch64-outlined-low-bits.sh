#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "loops read another static variable, whose adrp stays in the caller while clang -Oz outlines the load; only LLVM built the library"}
cat > x.c <<'E'
static int red = 3, blue = 20;
int note(int), mix(int, int, int, int);
#define F(n, k) int n(int x) { int t = 0; for (int i = 0; i < k - x; i++) { note(i * k); t += mix(V, 1, 2, 3); } return t; }
F(f, 1) F(g, 2) F(h, 3) F(i, 4) F(j, 5)
int bump_red(void) { return ++red; }
int bump_blue(void) { return --blue; }
E
echo 'int f(int); int note(int x) { return x; } int mix(int a, int b, int c, int d) { return a + (b ^ c ^ d); }
int main(void) { __builtin_printf("%d", f(-1)); }' > m.c
cc() { clang-19 --target=aarch64-linux-gnu -fuse-ld=lld -Oz "$@"; }
cc -shared -fPIC -nostartfiles -DV=red x.c -o a/out
cc -shared -fPIC -nostartfiles -DV=blue x.c -o b/out
cc m.c a/out -o run-a
cc m.c b/out -o run-b
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu run-a)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu run-b)" ]
