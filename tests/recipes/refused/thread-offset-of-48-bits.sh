#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another unit's thread-local variable, which takes the first one's place, by an offset of three moves"}
echo '__thread int left = 11; void set_left(int v) { left = v; }
int l2(int v) { return v*3; } int l3(int v) { return v*5; } int l4(int v) { return v*9; }' > l.c
echo '__thread int right = 13; void add_right(int v) { right += v; }
int r2(int v) { return v*7; } int r3(int v) { return v*11; } int r4(int v) { return v*19; }' > r.c
echo 'extern __thread int left, right; int main(void) { return ONE; }' > m.c
cc=aarch64-linux-gnu-gcc
$cc -O2 -c l.c r.c
f="$cc -O2 -ftls-model=local-exec -mtls-size=48 -mcmodel=large -fno-pie -no-pie m.c"
$f -DONE=left l.o r.o -o a/out
$f -DONE=right r.o l.o -o b/out
run() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$1" || echo $?; }
[ "$(run a/out)" != "$(run b/out)" ]
