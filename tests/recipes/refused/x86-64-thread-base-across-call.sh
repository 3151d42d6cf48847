#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "gcc keeps the base of the thread-local block in rax across a call that leaves it alone, and the offset from it reaches another variable"}
cat > x.c <<'E'
extern __attribute__((visibility("hidden"))) __thread double scale, left, right;
static __attribute__((noinline)) double halve(double x) { while (x > 2) x /= 2; return x; }
double run(double x) { double y = halve(x * scale); return y + ONE; }
E
cat > m.c <<'E'
int printf(const char *, ...); double run(double);
__thread double scale = 1;
int main(void) { printf("%g\n", run(9)); }
E
echo '__thread double left = 1; void set_left(double x) { left = x; }' > l.c
echo '__thread double right = 2; void add_right(double x) { right += x; }' > r.c
echo '__thread long last[40] = {1};' > z.c
echo '__thread long buffer[40] = {1};' > y.c
gcc -O2 -fPIC -ftls-model=local-dynamic -fvisibility=hidden -DONE=left x.c m.c y.c l.c r.c z.c -o a/out
gcc -O2 -fPIC -ftls-model=local-dynamic -fvisibility=hidden -DONE=right x.c m.c y.c r.c l.c z.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
