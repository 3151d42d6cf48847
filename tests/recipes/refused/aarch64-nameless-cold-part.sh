#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two variables change places along with their uses, and a nameless cold part makes a section anchor of a page that it inherits"}
cat > f.c <<'END'
#include <string.h>
#define C(a,b) a##b
#define V(a) C(V_,a)
#define V_x 11
#define V_y 23
void ext(long);
int a=1,P=V(P),Q=V(Q); __attribute__((cold,noipa)) void t(long i){ext(i);} long f(long i,long j){a++;ext(a);if(i==1){t(i);t(P-Q);} a++; return 0;}
END
cat > main.c <<'END'
#include <stdio.h>
extern int x,y;
long f(long,long); int sink; void ext(long v){sink=sink*3+v;}
int main(int c,char**v){long r=f(c,c+1);printf("%ld %d %d %d\n",r,sink,x,y);}
END
aarch64-linux-gnu-gcc -O1 -c main.c
aarch64-linux-gnu-gcc -w -O2 -freorder-blocks-and-partition -DP=x -DQ=y -c f.c -o a/f.o
aarch64-linux-gnu-gcc -w -O2 -freorder-blocks-and-partition -DP=y -DQ=x -c f.c -o b/f.o
for s in a b; do aarch64-linux-gnu-gcc -s $s/f.o main.o -o $s/out; done
