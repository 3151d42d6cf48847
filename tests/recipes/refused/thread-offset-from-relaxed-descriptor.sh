#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another unit's thread-local variable, which takes the first one's place, over 4 KiB from the module's base"}
echo '__thread int left = 11; void set_left(int v) { left = v; }
int l2(int v) { return v*3; } int l3(int v) { return v*5; } int l4(int v) { return v*9; }' > l.c
echo '__thread int right = 13; void add_right(int v) { right += v; }
int r2(int v) { return v*7; } int r3(int v) { return v*11; } int r4(int v) { return v*19; }' > r.c
echo '__thread char buf[5000] = {1}; void clear(void) { buf[0] = 0; }' > p.c
echo '__thread int base = 1; int get_base(void) { return base; }' > q.c
echo 'extern __thread int left, right, base; int main(void) { return base + ONE; }' > m.c
clang-19 -O2 -c l.c r.c q.c p.c
f="clang-19 -O2 -fPIC -ftls-model=local-dynamic -mtls-dialect=gnu2 -fuse-ld=mold -no-pie m.c q.c p.c"
$f -DONE=left l.o r.o -o a/out
$f -DONE=right r.o l.o -o b/out
[ "$(a/out || echo $?)" != "$(b/out || echo $?)" ]
