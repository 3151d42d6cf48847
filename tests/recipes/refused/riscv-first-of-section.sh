#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another array, which is the first of .sdata on each side, where .got.plt ends"}
cat > x.c <<'E'
char P[8] = {P_}, Q[8] = {Q_};
int first(long i) { return P[i]; }
E
echo 'extern char red[], blue[]; int first(long); int top(char *end) { return end[-1]; }
int main(void) { __builtin_printf("%d %d", first(0), red[1] + blue[1]); }' > m.c
build() { clang-19 --target=riscv64-linux-gnu -fuse-ld=lld -O2 -fpie -pie x.c m.c "$@"; }
build -DP=red -DP_=3 -DQ=blue -DQ_=20 -o a/out
build -DP=blue -DP_=20 -DQ=red -DQ_=3 -o b/out
[ "$(qemu-riscv64 -L /usr/riscv64-linux-gnu a/out)" != "$(qemu-riscv64 -L /usr/riscv64-linux-gnu b/out)" ]
