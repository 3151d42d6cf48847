#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arms of a switch are exchanged along with what they return, and an access in a loop makes the sum"}
for n in 1 2 3 4; do echo "int f$n(int v){return v*1$n;} int g$n(int v){return v^7$n;}" > o$n.c; done
cat > x.c <<'X'
#include <stdio.h>
static const int red[4]={1,1},blue[4]={2,2},green[10000]={[0 ... 9999]=3},black[10000]={4,4};typedef const int *T;
#define USE2(n) int use_##n(int i){return n[i&3];}
#define USE(n) USE2(n)
USE(black) USE(P) USE(Q) USE(green)
static T colour(int i){switch(i){case 0:return black+K;case 1:return P+K;case 2:return Q+K;case 3:return green+K;}__builtin_unreachable();}
__attribute__((noinline)) void pick(int i,int j){_Pragma("nounroll") for(int k=0;k<=j;k++)printf("%d\n",*colour(k));}
int main(int c,char**v){pick(c,c);}
X
f="clang-19 --target=aarch64-linux-gnu -O2 -fPIE -pie -DK=1 x.c"
$f -DP=red -DQ=blue -xc o1.c o2.c o3.c o4.c -o a/out; $f -DP=blue -DQ=red -xc o4.c o3.c o2.c o1.c -o b/out
run() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$1" || echo $?; }
[ "$(run a/out)" != "$(run b/out)" ]
