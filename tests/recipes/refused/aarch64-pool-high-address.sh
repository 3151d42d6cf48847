#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a literal pool names another array, which took the place of the first, above 32 MiB"}
cat > x.c <<'E'
extern int left[4], right[4];
int main(int n, char **v) { __builtin_printf("%d\n", ONE[n]); }
E
echo 'int left[4] = {1, 2, 3, 4}, right[4] = {5, 6, 7, 8};' > a/data.c
echo 'int right[4] = {5, 6, 7, 8}, left[4] = {1, 2, 3, 4};' > b/data.c
build() { aarch64-linux-gnu-gcc -O2 -fno-pie -no-pie -mcmodel=large -mpc-relative-literal-loads -Wl,-Ttext-segment=0x10000000 x.c "$@"; }
build -DONE=left a/data.c -o a/out
build -DONE=right b/data.c -o b/out
run() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$1"; }
[ "$(run a/out)" != "$(run b/out)" ]
