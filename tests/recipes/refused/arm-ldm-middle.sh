#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two variables change places along with their uses, and they are the middle words of one ldm"}
cat > f.c <<'END'
#include <string.h>
#define C(a,b) a##b
#define V(a) C(V_,a)
#define V_x 11
#define V_y 23

int a=1,P=V(P),Q=V(Q),d=4; int g(int a,int b,int c,int d); long f(long i,long j){return g(a,P,Q,d)+1;} __attribute__((weak)) int g(int a,int b,int c,int d){return b-c;}
END
cat > main.c <<'END'
#include <stdio.h>
extern int x,y;
long f(long,long); int sink; void ext(long v){sink=sink*3+v;}
int main(int c,char**v){long r=f(c,c+1);printf("%ld %d %d %d\n",r,sink,x,y);}
END
arm-linux-gnueabihf-gcc -O1 -c main.c
clang-19 --target=arm-linux-gnueabihf -w -O3 -mthumb -DP=x -DQ=y -c f.c -o a/f.o
clang-19 --target=arm-linux-gnueabihf -w -O3 -mthumb -DP=y -DQ=x -c f.c -o b/f.o
for s in a b; do arm-linux-gnueabihf-gcc $s/f.o main.o -o $s/out; done
