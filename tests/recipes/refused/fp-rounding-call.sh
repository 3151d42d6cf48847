#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "fdiv reads the rounding mode and sets the status flags, and it moved across a call of fesetround"}
cat > x.c <<'E'
#include <fenv.h>
#pragma STDC FENV_ACCESS ON
double up(double x, double y) {
  feclearexcept(FE_ALL_EXCEPT);
#if A
  fesetround(FE_UPWARD); double q = x / y;
#else
  double q = x / y; fesetround(FE_UPWARD);
#endif
  fesetround(FE_TONEAREST); return q;
}
E
printf '#include <stdio.h>\ndouble up(double,double); int main(void){ printf("%%a\\n", up(1,3)); }\n' > m.c
clang-19 --target=aarch64-linux-gnu -O2 -DA=1 -c x.c -o a/out; clang-19 --target=aarch64-linux-gnu -O2 -DA=0 -c x.c -o b/out
for s in a b; do aarch64-linux-gnu-gcc -static m.c $s/out -lm -o $s/prog; echo $s: $(qemu-aarch64 $s/prog); done
