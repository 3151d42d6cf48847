#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another thread-local variable, which the new link order put in the place of the first, and its offset passes for the end of the variable before it"}
cat > x.c <<'E'
extern __thread double scale, left, right;
double run(double x) { return x * scale + ONE; }
E
cat > m.c <<'E'
int printf(const char *, ...); double run(double);
__thread double scale = 1;
int main(void) { printf("%g\n", run(9)); }
E
echo '__thread double left = 1; void set_left(double x) { left = x; }' > l.c
echo '__thread double right = 2; void add_right(double x) { right += x; }' > r.c
gcc -O2 -DONE=left x.c m.c l.c r.c -o a/out
gcc -O2 -DONE=right x.c m.c r.c l.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
