#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two variables change places along with their uses, and their bases lie before them, and their other users in two units that change places too"}
cat > f.c <<'END'
#define C(a,b) a##b
#define V(a) C(V_,a)
#define V_x 11
#define V_y 23
char P[8]={0,V(P)},Q[8]={0,V(Q)};long f(long i,long j){return P[j-1]*3-Q[j-1];}
END
cat > main.c <<'END'
int printf(const char*,...); long f(long,long); int gx(void),gy(void);
int sink; void ext(long v){sink=sink*3+v;}
int main(int c,char**v){long r=f(c,c+1);printf("%ld %d %d %d\n",r,sink,gx(),gy());}
END
echo 'extern char x[]; int gx(void){return x[1];} ' > x.c
echo 'extern char y[]; int gy(void){return y[1]+1;}' > y.c
G=x86_64-linux-gnu-gcc
$G -O1 -c main.c x.c y.c
$G -w -O2 -DP=x -DQ=y -c f.c -o a/f.o
$G -w -O2 -DP=y -DQ=x -c f.c -o b/f.o
$G a/f.o main.o x.o y.o -o a/out
$G b/f.o main.o y.o x.o -o b/out
