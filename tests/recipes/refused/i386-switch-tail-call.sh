#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two variables change places along with their uses, and a switch's arms follow an indirect tail call"}
cat > f.c <<'END'
#include <string.h>
#define C(a,b) a##b
#define V(a) C(V_,a)
#define V_x 11
#define V_y 23
void ext(long);
int a=1,P=V(P),Q=V(Q); long f(long i,long j){a++;ext(0);if(j>50)return ((long(*)(long))j)(a); switch(i){case 0:ext(a);break;case 1:return P-Q;case 2:ext(7);return a;case 3:return a*9;case 4:ext(j);case 5:return a+j;case 6:return 77;}return 0;}
END
cat > main.c <<'END'
#include <stdio.h>
extern int x,y;
long f(long,long); int sink; void ext(long v){sink=sink*3+v;}
int main(int c,char**v){long r=f(c,c+1);printf("%ld %d %d %d\n",r,sink,x,y);}
END
i686-linux-gnu-gcc -O1 -c main.c
i686-linux-gnu-gcc -w -O2 -DP=x -DQ=y -c f.c -o a/f.o
i686-linux-gnu-gcc -w -O2 -DP=y -DQ=x -c f.c -o b/f.o
for s in a b; do i686-linux-gnu-gcc $s/f.o main.o -o $s/out; done
