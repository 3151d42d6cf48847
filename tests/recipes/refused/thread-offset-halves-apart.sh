#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another unit's thread-local variable, which takes the first one's place, by two moves that lie far apart"}
echo '__thread int left = 11; void set_left(int v) { left = v; }
int l2(int v) { return v*3; } int l3(int v) { return v*5; } int l4(int v) { return v*9; }' > l.c
echo '__thread int right = 13; void add_right(int v) { right += v; }
int r2(int v) { return v*7; } int r3(int v) { return v*11; } int r4(int v) { return v*19; }' > r.c
echo '__thread char buf[5000] = {1}; void clear(void) { buf[0] = 0; }' > p.c
for i in $(seq 0 13); do echo "__thread int t$i = $i; void s$i(int v) { t$i = v + $i; }"; done > z.c
echo 'extern __thread int left,right,t0,t1,t2,t3,t4,t5,t6,t7,t8,t9,t10,t11,t12,t13;
int main(void) { return t0+t1+t2+t3+t4+t5+t6+t7+t8+t9+ONE+t11+t12+t13; }' > m.c
f="clang-19 --target=aarch64-linux-gnu -O2 m.c"
$f -DONE=left l.c r.c p.c z.c -o a/out
$f -DONE=right r.c l.c p.c z.c -o b/out
run() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$1" || echo $?; }
[ "$(run a/out)" != "$(run b/out)" ]
