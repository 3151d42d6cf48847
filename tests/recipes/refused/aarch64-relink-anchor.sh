#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two variables change places along with their uses, and their other users lie in two units that change places too"}
cat > f.c <<'END'
void *memset(void*,int,__SIZE_TYPE__);
char a[40]={1};int P=V(P),Q=V(Q);long f(long i,long j){memset(a,0,i);return P-Q;}
END
echo 'extern __attribute__((visibility("hidden"))) int x; int gx(void){return x;} ' > x.c
echo 'extern __attribute__((visibility("hidden"))) int y; int gy(void){return y+1;}' > y.c
# shellcheck source=tests/recipes/refused/exchanged-pair.bash
. "$(dirname "$0")/exchanged-pair.bash" aarch64-linux-gnu-gcc y.o x.o
