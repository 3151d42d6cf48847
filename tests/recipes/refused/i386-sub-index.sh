#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two variables change places along with their uses, and an index is subtracted from the GOT's address"}
cat > f.c <<'END'
#include <string.h>
#define C(a,b) a##b
#define V(a) C(V_,a)
#define V_x 11
#define V_y 23

char P[8]={0,V(P)},Q[8]={0,V(Q)}; long f(long i,long j){return P[2-i]*3-Q[3-j];}
END
cat > main.c <<'END'
#include <stdio.h>
extern char x[],y[];
long f(long,long); int sink; void ext(long v){sink=sink*3+v;}
int main(int c,char**v){long r=f(c,c+1);printf("%ld %d %d %d\n",r,sink,x[1],y[1]);}
END
i686-linux-gnu-gcc -O1 -c main.c
i686-linux-gnu-gcc -w -O2 -DP=x -DQ=y -c f.c -o a/f.o
i686-linux-gnu-gcc -w -O2 -DP=y -DQ=x -c f.c -o b/f.o
for s in a b; do i686-linux-gnu-gcc $s/f.o main.o -o $s/out; done
