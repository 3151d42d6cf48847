#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arms of a switch are exchanged along with the arrays that they point into"}
cat > x.c <<'X'
#include <stdio.h>
static const int red[4]={1,1},blue[4]={2,2},green[2000]={[0 ... 1999]=3},black[4]={4};typedef const int *T;
static T colour(int i){switch(i){case 0:return black+1;case 1:return P+1;case 2:return Q+1;case 3:return green+1;}__builtin_unreachable();}
__attribute__((noinline)) void pick(int i,int j){T p=colour(i);for(int k=0;k<j;k++)printf("%d\n",p[k]);}
int main(int c,char**v){pick(c,c);}
X
f="clang-19 -O2 x.c"
$f -DP=red -DQ=blue -o a/out; $f -DP=blue -DQ=red -o b/out
[ "$(a/out || echo $?)" != "$(b/out || echo $?)" ]
