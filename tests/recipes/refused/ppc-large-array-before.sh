#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two variables change places along with their uses, and they lie far behind a section anchor"}
cat > f.c <<'END'
#define C(a,b) a##b
#define V(a) C(V_,a)
#define V_x 11
#define V_y 23
int a[2000]={1},P=V(P),Q=V(Q);long f(long i,long j){a[0]++;return (double)P/(double)Q*100;}
END
cat > main.c <<'END'
int printf(const char*,...); long f(long,long); int gx(void),gy(void);
int sink; void ext(long v){sink=sink*3+v;}
int main(int c,char**v){long r=f(c,c+1);printf("%ld %d %d %d\n",r,sink,gx(),gy());}
END
echo 'extern int x; int gx(void){return x;} ' > x.c
echo 'extern int y; int gy(void){return y+1;}' > y.c
G=powerpc64le-linux-gnu-gcc
$G -O1 -c main.c x.c y.c
$G -w -O2 -DP=x -DQ=y -c f.c -o a/f.o
$G -w -O2 -DP=y -DQ=x -c f.c -o b/f.o
$G a/f.o main.o x.o y.o -o a/out
$G b/f.o main.o x.o y.o -o b/out
