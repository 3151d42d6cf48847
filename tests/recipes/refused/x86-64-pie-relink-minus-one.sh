#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two variables change places along with their uses, and their bases lie before them, and their other users in two units that change places too"}
cat > f.c <<'END'
char P[8]={0,V(P)},Q[8]={0,V(Q)};long f(long i,long j){return P[j-1]*3-Q[j-1];}
END
echo 'extern char x[]; int gx(void){return x[1];} ' > x.c
echo 'extern char y[]; int gy(void){return y[1]+1;}' > y.c
# shellcheck source=tests/recipes/refused/exchanged-pair.bash
. "$(dirname "$0")/exchanged-pair.bash" x86_64-linux-gnu-gcc y.o x.o
