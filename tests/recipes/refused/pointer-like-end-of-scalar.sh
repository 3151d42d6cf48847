#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function passes the address of another variable, which the new link order put in the place of the first, and it passes for the end of the scalar before it"}
cat > x.c <<'E'
extern  double scale, left, right;
double run(double x) { double sum(double*,double*); return sum(&scale,&ONE); }
E
cat > m.c <<'E'
int printf(const char *, ...); double run(double);
 double scale = 1;
double sum(double*a,double*b){return *a+*b;} int main(void) { printf("%g\n", run(9)); }
E
echo ' double left = 1; void set_left(double x) { left = x; }' > l.c
echo ' double right = 2; void add_right(double x) { right += x; }' > r.c
gcc -O2 -DONE=left x.c m.c l.c r.c -o a/out
gcc -O2 -DONE=right x.c m.c r.c l.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
