#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two values change places in xmm8 and xmm9, which a later section of the same function reads"}
cat > f.c <<'E'
void run(volatile double *o, volatile int *k, double a, double b, double c, double d, double e, double f, double g, double h) {
    double x = FIRST, y = SECOND;
    o[0] = U; o[1] = W;
    if (k[0]) k[1] = 1;
    if (k[2]) k[3] = 1;
    o[2] = x; o[3] = y;
    o[4] = a; o[5] = b; o[6] = c; o[7] = d; o[8] = e; o[9] = f; o[10] = g; o[11] = h;
}
E
echo 'void run(double *, int *, double, double, double, double, double, double, double, double);
int main(void) { double o[12]; int k[4] = {0}; run(o, k, 1, 2, 3, 4, 5, 6, 7, 8); __builtin_printf("%g %g", o[2], o[3]); }' > m.c
cc="clang-19 -O2 -mavx -fbasic-block-sections=all"
$cc -DFIRST='a + b' -DSECOND='c * d' -DU='a + b' -DW='c * d' f.c m.c -o a/out
$cc -DFIRST='c * d' -DSECOND='a + b' -DU='a + b' -DW='c * d' f.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
