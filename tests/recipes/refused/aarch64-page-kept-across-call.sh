#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "gcc keeps a page in x0 across a call that leaves it alone, and the load after it reads another constant, which took the place of the first"}
cat > x.c <<'E'
static __attribute__((noinline)) double halve(double x) { while (x > 2) x /= 2; return x; }
double first(double x) { return x * 1.609344; }
double run(double x) { return halve(x) * ONE; }
double both(double x) { return x * 2.54 + 0.3048; }
E
echo 'double run(double); int main(void) { return run(1) > 1; }' > main.c
aarch64-linux-gnu-gcc -O2 -DONE=2.54 main.c x.c -o a/out
aarch64-linux-gnu-gcc -O2 -DONE=0.3048 main.c x.c -o b/out
run() { qemu-aarch64 -L /usr/aarch64-linux-gnu $1; echo $?; }
[ "$(run a/out || true)" != "$(run b/out || true)" ]
