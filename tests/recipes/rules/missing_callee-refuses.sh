#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a tail call leads to the next instruction, where another function of its unit begins, in a new link order"}
cat > x.c <<'E'
__attribute__((noinline)) static int twice(int i) { return 2 * i; }
__attribute__((noinline)) static int mixed(int i) { return (i ^ 9) * i + 5; }
int first(int i) { return CALLEE(i + 1); }
int both(int i) { return twice(i) + mixed(i); }
E
for n in 1 2 3 4; do echo "int plain$n(int i) { return i * $n + 77; }" > y$n.c; done
echo 'int first(int); int main(int n, char **v) { __builtin_printf("%d", first(n)); }' > m.c
cc() { clang-19 --target=aarch64-linux-gnu -O2 -fuse-ld=lld -s "$@"; }
cc -DCALLEE=twice m.c x.c y{1,2,3,4}.c -o a/out
cc -DCALLEE=mixed y{4,3,2,1}.c x.c m.c -o b/out
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
