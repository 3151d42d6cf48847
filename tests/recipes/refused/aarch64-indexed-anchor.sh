#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two variables change places along with their uses, and an index is added to a section anchor before the array's offset"}
cat > f.c <<'END'
#include <string.h>
#define C(a,b) a##b
#define V(a) C(V_,a)
#define V_x 11
#define V_y 23

int a[4]={1},P[4]={0,V(P)},Q[4]={0,V(Q)}; long f(long i,long j){return a[i]+P[i]-Q[i];}
END
cat > main.c <<'END'
#include <stdio.h>
extern int x[],y[];
long f(long,long); int sink; void ext(long v){sink=sink*3+v;}
int main(int c,char**v){long r=f(c,c+1);printf("%ld %d %d %d\n",r,sink,x[1],y[1]);}
END
aarch64-linux-gnu-gcc -O1 -c main.c
aarch64-linux-gnu-gcc -w -O2 -DP=x -DQ=y -c f.c -o a/f.o
aarch64-linux-gnu-gcc -w -O2 -DP=y -DQ=x -c f.c -o b/f.o
for s in a b; do aarch64-linux-gnu-gcc $s/f.o main.o -o $s/out; done
