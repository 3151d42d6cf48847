#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two variables change places along with their uses, and only a landing pad uses them, through a register that later holds another address"}
cat > f.cc <<'END'
#include <string.h>
#define C(a,b) a##b
#define V(a) C(V_,a)
#define V_x 11
#define V_y 23
extern "C" long f(long,long);extern "C"
int a=1,P=V(P),Q=V(Q); int z[20]; __attribute__((noipa)) void t(long i){if(i==1)throw 1;} __attribute__((noipa)) void u(int*p){} long f(long i,long j){try{a++;t(i);a++;t(j);a++;}catch(int){return P-Q;} for(;;){u(z); if(z[3]++>j)break; u(z+1);} return 0;}
END
cat > main.c <<'END'
#include <stdio.h>
extern int x,y;
long f(long,long); int sink; void ext(long v){sink=sink*3+v;}
int main(int c,char**v){long r=f(c,c+1);printf("%ld %d %d %d\n",r,sink,x,y);}
END
riscv64-linux-gnu-gcc -O1 -c main.c
riscv64-linux-gnu-gcc -w -Os -DP=x -DQ=y -c f.cc -o a/f.o
riscv64-linux-gnu-gcc -w -Os -DP=y -DQ=x -c f.cc -o b/f.o
for s in a b; do riscv64-linux-gnu-g++ $s/f.o main.o -o $s/out; done
