#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names another function, which takes the first one's place, by an offset from the GOT that reads as a thread's"}
echo 'int left(int v) { return v + 11; }
int l2(int v) { return v*3; } int l3(int v) { return v*5; } int l4(int v) { return v*9; }' > l.c
echo 'int right(int v) { return v + 13; }
int r2(int v) { return v*7; } int r3(int v) { return v*11; } int r4(int v) { return v*19; }' > r.c
echo '__thread char buf[20000]; void clear(void) { buf[0] = 0; }' > p.c
echo '__thread int base = 1; int get_base(void) { return base; }' > q.c
cat > m.c <<'X'
extern __thread int base;
int get_base(void);
__attribute__((visibility("hidden"))) int left(int), right(int);
int main(int c,char**v){if(base>c)return get_base();return ONE(c)+1;}
X
f="gcc -O2 -mcmodel=large -fPIE -fvisibility=hidden m.c q.c p.c"
$f -DONE=left l.c r.c -o a/out
$f -DONE=right r.c l.c -o b/out
[ "$(a/out || echo $?)" != "$(b/out || echo $?)" ]
