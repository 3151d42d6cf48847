#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two strings exchange their tails, which other units read directly"}
echo 'char status[16] = "status: " ONE;  ' > s.c
echo 'char result[16] = "result: " TWO;' > r.c
echo 'extern char X[]; int gx(void) { return X[8]; }' > x.c
echo 'extern char Y[]; int gy(void) { return Y[8] + 1; }' > y.c
echo 'extern char status[], result[]; int gx(void), gy(void); int main(void) { __builtin_printf("%s %s %d %d", status, result, gx(), gy()); }' > m.c
gcc -O2 -s -DONE='"good"' -DTWO='"bad"' -DX=status -DY=result m.c s.c r.c x.c y.c -o a/out
gcc -O2 -s -DONE='"bad"' -DTWO='"good"' -DX=result -DY=status m.c s.c r.c y.c x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
