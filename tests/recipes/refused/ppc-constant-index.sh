#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two variables change places along with their uses, and their offsets from a section anchor are in a register"}
cat > f.c <<'END'
#include <string.h>
#define C(a,b) a##b
#define V(a) C(V_,a)
#define V_x 11
#define V_y 23

int a=1,P=V(P),Q=V(Q); long f(long i,long j){a++;return (double)P/(double)Q*100;}
END
cat > main.c <<'END'
#include <stdio.h>
extern int x,y;
long f(long,long); int sink; void ext(long v){sink=sink*3+v;}
int main(int c,char**v){long r=f(c,c+1);printf("%ld %d %d %d\n",r,sink,x,y);}
END
powerpc64le-linux-gnu-gcc -O1 -c main.c
powerpc64le-linux-gnu-gcc -w -O2 -DP=x -DQ=y -c f.c -o a/f.o
powerpc64le-linux-gnu-gcc -w -O2 -DP=y -DQ=x -c f.c -o b/f.o
for s in a b; do powerpc64le-linux-gnu-gcc $s/f.o main.o -o $s/out; done
