#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arms of a switch are exchanged along with what they return, which are strings that a loop reads"}
for n in 1 2 3 4; do echo "int f$n(int v){return v*1$n;} int g$n(int v){return v^7$n;}" > o$n.c; done
cat > x.c <<'X'
#include <stdio.h>
#define NAME_black "black"
#define NAME_red "amber"
#define NAME_blue "azure"
#define NAME_green "green"
#define S2(n) NAME_##n
#define S(n) S2(n)
#define USE2(n) void use_##n(void){puts(S(n));}
#define USE(n) USE2(n)
USE(black) USE(P) USE(Q) USE(green)
static const char*colour(int i){switch(i){case 0:return S(black);case 1:return S(P);case 2:return S(Q);case 3:return S(green);}__builtin_unreachable();}
__attribute__((noinline)) void pick(int j){_Pragma("nounroll") for(int k=0;k<=j;k++)puts(colour(k));}
int main(int c,char**v){pick(c);}
X
f="clang-19 --target=riscv64-linux-gnu -O2 -fPIE -pie x.c"
$f -DP=red -DQ=blue -xc o1.c o2.c o3.c o4.c -o a/out; $f -DP=blue -DQ=red -xc o4.c o3.c o2.c o1.c -o b/out
run() { qemu-riscv64 -L /usr/riscv64-linux-gnu "$1" || echo $?; }
[ "$(run a/out)" != "$(run b/out)" ]
