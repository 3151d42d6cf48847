#!/bin/bash
# Builds f.c with x and y for P and Q, and then the other way round. V gives the value of each, and x.c and y.c use them too.
# The arguments are the compiler, and the objects of those two in the second side's order.
printf '#define C(a,b) a##b\n#define V(a) C(V_,a)\n#define V_x 11\n#define V_y 23\n' > values.h
cat > main.c <<'END'
int printf(const char*,...); long f(long,long); int gx(void),gy(void);
int sink; void ext(long v){sink=sink*3+v;}
int main(int c,char**v){long r=f(c,c+1);printf("%ld %d %d %d\n",r,sink,gx(),gy());}
END
"$1" -O1 -c main.c x.c y.c
"$1" -w -O2 -include values.h -DP=x -DQ=y -c f.c -o a/f.o
"$1" -w -O2 -include values.h -DP=y -DQ=x -c f.c -o b/f.o
"$1" a/f.o main.o x.o y.o -o a/out
"$1" b/f.o main.o "${@:2}" -o b/out
