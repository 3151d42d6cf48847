#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function indexes another unit's array, which takes the first one's place, and adds its offset from the GOT last"}
echo 'int left[2000] = {11,11}; void set_left(int v) { left[v] = v; }
int l2(int v) { return v*3; } int l3(int v) { return v*5; } int l4(int v) { return v*9; }' > l.c
echo 'int right[2000] = {13,13}; void add_right(int v) { right[v] += v; }
int r2(int v) { return v*7; } int r3(int v) { return v*11; } int r4(int v) { return v*19; }' > r.c
echo 'char buf[20000] = {1}; void clear(void) { buf[0] = 0; }' > p.c
echo 'int base = 1; int get_base(void) { return base; }' > q.c
cat > m.c <<'X'
extern __attribute__((visibility("hidden"))) int left[], right[];
__attribute__((noinline)) int *at(int i){return &ONE[i];}
int main(int c,char**v){return *at(c);}
X
f="clang-19 --target=i686-linux-gnu -O2 -fvisibility=hidden m.c q.c p.c"
$f -DONE=left l.c r.c -o a/out
$f -DONE=right r.c l.c -o b/out
run() { qemu-i386 -L /usr/i686-linux-gnu "$1" || echo $?; }
[ "$(run a/out)" != "$(run b/out)" ]
