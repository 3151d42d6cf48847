#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the last word of a constant among the code becomes zero, like padding, and the link order changes"}
cat > m.c <<'E'
int printf(const char *, ...), u3(int), u4(int), u5(int);
long double scale(long double);
int main(int n, char **v) { printf("%La %d\n", scale(n), u3(n) + u4(n) + u5(n)); }
E
echo 'long double scale(long double x) { return x * VALUE; }' > 1.c
for unit in 3 4 5; do echo "int u$unit(int c) { return c * $unit + 1; }" > $unit.c; done
build() { aarch64-linux-gnu-gcc -O2 -s -mcmodel=tiny -mpc-relative-literal-loads m.c "$@"; }
build -DVALUE=0x1.00001111222233334444555566p0L 1.c 3.c 4.c 5.c -o a/out
build -DVALUE=0x0.00001111222233334444555566p-16382L 5.c 4.c 3.c 1.c -o b/out
run() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$1"; }
[ "$(run a/out)" != "$(run b/out)" ]
