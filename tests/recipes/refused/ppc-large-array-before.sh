#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two variables change places along with their uses, and they lie far behind a section anchor"}
cat > f.c <<'END'
int a[2000]={1},P=V(P),Q=V(Q);long f(long i,long j){a[0]++;return (double)P/(double)Q*100;}
END
echo 'extern int x; int gx(void){return x;} ' > x.c
echo 'extern int y; int gy(void){return y+1;}' > y.c
# shellcheck source=tests/recipes/refused/exchanged-pair.bash
. "$(dirname "$0")/exchanged-pair.bash" powerpc64le-linux-gnu-gcc x.o y.o
