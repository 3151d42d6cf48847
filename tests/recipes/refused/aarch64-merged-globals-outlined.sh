#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two static variables trade uses and places among the globals that clang -Oz merges, and their offsets are in an outlined function"}
cat > x.c <<'E'
static int total = 1, red = 3, blue = 20;
int note(int), mix(int, int, int, int);
#define F(n, k) int n(int x) { total += x; note(k); mix(P++, Q++, 2, 3); return total * k; }
F(f, 1) F(g, 2) F(h, 3) F(i, 4) F(j, 5)
E
echo 'int f(int); int note(int x) { return x; } int mix(int a, int b, int c, int d) { return __builtin_printf("%d %d", a, b); }
int main(void) { f(1); }' > m.c
cc() { clang-19 --target=aarch64-linux-gnu -fuse-ld=lld -Oz "$@"; }
cc -shared -fPIC -nostartfiles -DP=red -DQ=blue x.c -o a/out
cc -shared -fPIC -nostartfiles -DP=blue -DQ=red x.c -o b/out
cc m.c a/out -o run-a
cc m.c b/out -o run-b
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu run-a)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu run-b)" ]
