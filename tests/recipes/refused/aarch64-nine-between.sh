#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two variables change places along with their uses, and nine others lie between them behind a section anchor"}
cat > f.c <<'END'
void *memset(void*,int,__SIZE_TYPE__);
char b[40]={1};int a=1,P=V(P),m0=3,m1=3,m2=3,m3=3,m4=3,m5=3,m6=3,m7=3,m8=3,Q=V(Q);
long f(long i,long j){memset(b,0,i);return P+m0+m1+m2+m3+m4+m5+m6+m7+m8-Q;}
END
echo 'extern int x; int gx(void){return x;} ' > x.c
echo 'extern int y; int gy(void){return y+1;}' > y.c
# shellcheck source=tests/recipes/refused/exchanged-pair.bash
. "$(dirname "$0")/exchanged-pair.bash" aarch64-linux-gnu-gcc x.o y.o
