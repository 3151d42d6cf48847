#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a loop walks back through another unit's thread-local array, which a relink puts first in the block"}
unit() { echo "__thread long $1[4] = {$2, 5, $2 + 7, $2 + 9}; long get_$1(int i) { return $1[i] * $2; }" > "$1.c"; }
unit red 3
unit blue 7
cat > m.c <<'E'
extern __thread long V[4] __attribute__((visibility("hidden")));
__attribute__((noinline)) void show(long n) { for (long *p = V + n; p != V;) __builtin_printf("%ld\n", *--p); }
int main(int n, char **v) { show(n + 1); }
E
build() { clang-19 --target=aarch64-linux-gnu -O2 -fvisibility=hidden -fuse-ld=lld m.c "$@"; }
build -DV=red red.c blue.c -o a/out
build -DV=blue blue.c red.c -o b/out
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
