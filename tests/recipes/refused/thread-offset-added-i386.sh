#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another unit's thread-local variable, which takes the first one's place, by an offset to which the thread pointer is added"}
echo '__thread int left = 11; void set_left(int v) { left = v; }
int l2(int v) { return v*3; } int l3(int v) { return v*5; } int l4(int v) { return v*9; }' > l.c
echo '__thread int right = 13; void add_right(int v) { right += v; }
int r2(int v) { return v*7; } int r3(int v) { return v*11; } int r4(int v) { return v*19; }' > r.c
echo '__thread char buf[20000] = {1}; void clear(void) { buf[0] = 0; }' > p.c
echo '__thread int base = 1; int get_base(void) { return base; }' > q.c
cat > m.c <<'X'
extern __thread int left, right, base;
__attribute__((noinline)) int*at(void){return &ONE;}int main(){return *at();}
X
f="i686-linux-gnu-gcc -O2 -fno-pie -no-pie m.c q.c p.c"
$f -DONE=left l.c r.c -o a/out
$f -DONE=right r.c l.c -o b/out
run() { qemu-i386 -L /usr/i686-linux-gnu "$1" || echo $?; }
[ "$(run a/out)" != "$(run b/out)" ]
