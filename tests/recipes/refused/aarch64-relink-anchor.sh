#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two variables change places along with their uses, and their other users lie in two units that change places too"}
cat > f.c <<'END'
void *memset(void*,int,__SIZE_TYPE__);
#define C(a,b) a##b
#define V(a) C(V_,a)
#define V_x 11
#define V_y 23
char a[40]={1};int P=V(P),Q=V(Q);long f(long i,long j){memset(a,0,i);return P-Q;}
END
cat > main.c <<'END'
int printf(const char*,...); long f(long,long); int gx(void),gy(void);
int sink; void ext(long v){sink=sink*3+v;}
int main(int c,char**v){long r=f(c,c+1);printf("%ld %d %d %d\n",r,sink,gx(),gy());}
END
echo 'extern __attribute__((visibility("hidden"))) int x; int gx(void){return x;} ' > x.c
echo 'extern __attribute__((visibility("hidden"))) int y; int gy(void){return y+1;}' > y.c
G=aarch64-linux-gnu-gcc
$G -O1 -c main.c x.c y.c
$G -w -O2 -DP=x -DQ=y -c f.c -o a/f.o
$G -w -O2 -DP=y -DQ=x -c f.c -o b/f.o
$G a/f.o main.o x.o y.o -o a/out
$G b/f.o main.o y.o x.o -o b/out
