#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "gcc keeps the page of the GOT in x0 or x1 across a call that leaves it alone, and the load after it names another variable"}
cat > x.c <<'E'
extern double scale, left, right;
static __attribute__((noinline)) double halve(double x) { while (x > 2) x /= 2; return x; }
double run(double x) { double y = halve(x * scale); return y + ONE; }
double both(void) { return left - right; }
E
printf '%s\n' 'int printf(const char *, ...); double run(double), scale = 1, left = 10, right = 20; int main(void) { printf("%g\n", run(9)); }' > main.c
cc="aarch64-linux-gnu-gcc -O2 -fpic -fuse-ld=gold x.c main.c"
$cc -DONE=left -o a/out
$cc -DONE=right -o b/out
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
