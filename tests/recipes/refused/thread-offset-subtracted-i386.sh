#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another unit's thread-local variable, which takes the first one's place, by an offset that is subtracted"}
echo '__thread int left = 11; void set_left(int v) { left = v; }
int l2(int v) { return v*3; } int l3(int v) { return v*5; } int l4(int v) { return v*9; }' > l.c
echo '__thread int right = 13; void add_right(int v) { right += v; }
int r2(int v) { return v*7; } int r3(int v) { return v*11; } int r4(int v) { return v*19; }' > r.c
echo '__thread char buf[20000] = {1}; void clear(void) { buf[0] = 0; }' > p.c
echo '__thread int base = 1; int get_base(void) { return base; }' > q.c
cat > m.c <<'X'
extern __thread int left, right, base;
int main(void){return ONE;}
X
i686-linux-gnu-gcc -O2 -fno-pie -c l.c r.c p.c q.c
i686-linux-gnu-gcc -O2 -fPIC -DONE=left -c m.c -o a.o; i686-linux-gnu-gcc -O2 -fPIC -DONE=right -c m.c -o b.o
i686-linux-gnu-gcc -no-pie a.o q.o p.o l.o r.o -o a/out
i686-linux-gnu-gcc -no-pie b.o q.o p.o r.o l.o -o b/out
run() { qemu-i386 -L /usr/i686-linux-gnu "$1" || echo $?; }
[ "$(run a/out)" != "$(run b/out)" ]
