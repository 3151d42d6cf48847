#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two variables change places along with their uses, and nine others lie between them behind a section anchor"}
cat > f.c <<'END'
void *memset(void*,int,__SIZE_TYPE__);
#define C(a,b) a##b
#define V(a) C(V_,a)
#define V_x 11
#define V_y 23
char b[40]={1};int a=1,P=V(P),m0=3,m1=3,m2=3,m3=3,m4=3,m5=3,m6=3,m7=3,m8=3,Q=V(Q);
long f(long i,long j){memset(b,0,i);return P+m0+m1+m2+m3+m4+m5+m6+m7+m8-Q;}
END
cat > main.c <<'END'
int printf(const char*,...); long f(long,long); int gx(void),gy(void);
int sink; void ext(long v){sink=sink*3+v;}
int main(int c,char**v){long r=f(c,c+1);printf("%ld %d %d %d\n",r,sink,gx(),gy());}
END
echo 'extern int x; int gx(void){return x;} ' > x.c
echo 'extern int y; int gy(void){return y+1;}' > y.c
G=aarch64-linux-gnu-gcc
$G -O1 -c main.c x.c y.c
$G -w -O2 -DP=x -DQ=y -c f.c -o a/f.o
$G -w -O2 -DP=y -DQ=x -c f.c -o b/f.o
$G a/f.o main.o x.o y.o -o a/out
$G b/f.o main.o x.o y.o -o b/out
