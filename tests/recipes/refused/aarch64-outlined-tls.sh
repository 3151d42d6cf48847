#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "functions update another thread-local variable, in code that clang -Oz outlines away from the read of the thread pointer"}
cat > x.c <<'E'
static __thread int red = 3, blue = 20, calls = 1;
int note(int), mix(int, int, int, int);
#define F(n, k) int n(int x) { calls += k; int y = note(x + k); V += 2; calls ^= y; return mix(V, 1, 2, 3) + k; }
F(f, 1) F(g, 2) F(h, 3)
int bump_red(void) { return ++red; }
int bump_blue(void) { return --blue; }
E
echo "int putchar(int), f(int); int note(int x) { return x; } int mix(int a, int b, int c, int d) { return a + (b ^ c ^ d); }
int main(void) { putchar('a' + f(-1)); }" > m.c
build() { clang-19 --target=aarch64-linux-gnu -fuse-ld=lld -Oz x.c m.c "$@"; }
build -DV=red -o a/out
build -DV=blue -o b/out
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
