#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another unit's thread-local variable, which takes the first one's place, through a pair that mold fills in"}
echo '__thread int left = 11; void set_left(int v) { left = v; }
int l2(int v) { return v*3; } int l3(int v) { return v*5; } int l4(int v) { return v*9; }' > l.c
echo '__thread int right = 13; void add_right(int v) { right += v; }
int r2(int v) { return v*7; } int r3(int v) { return v*11; } int r4(int v) { return v*19; }' > r.c
echo '__thread char buf[20000] = {1}; void clear(void) { buf[0] = 0; }' > p.c
echo '__thread int base = 1; int get_base(void) { return base; }' > q.c
gcc -O2 -c l.c r.c q.c p.c
echo 'extern __thread int left, right; int main(void){return ONE;}' > m.c
f="gcc -O2 -fPIC -fuse-ld=mold -Wl,--no-relax m.c q.o p.o"
$f -DONE=left l.o r.o -o a/out
$f -DONE=right r.o l.o -o b/out
[ "$(a/out || echo $?)" != "$(b/out || echo $?)" ]
