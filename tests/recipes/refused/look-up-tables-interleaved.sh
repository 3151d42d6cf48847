#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arms of a switch are exchanged along with their arrays, and two tables are read before either sum"}
cat > x.c <<'X'
#include <stdio.h>
static const int red[4]={1},blue[4]={2},green[2000]={[0 ... 1999]=3},black[4]={4};
static const int north[2000]={[0 ... 1999]=5},south[4]={6},east[4]={7},west[4]={8};
typedef const int *T;
static T colour(int i){switch(i){case 0:return black;case 1:return P;case 2:return Q;case 3:return green;}__builtin_unreachable();}
static T way(int i){switch(i){case 0:return north;case 1:return south;case 2:return east;case 3:return west;}__builtin_unreachable();}
__attribute__((noinline)) void show(T a,T b){printf("%d %d\n",*a,*b);}
__attribute__((noinline)) void pick(int i,int j){show(colour(i),way(j));}
int main(int c,char**v){pick(c,c);}
X
f="clang-19 -O2 -mtune=znver3 x.c"
$f -DP=red -DQ=blue -o a/out; $f -DP=blue -DQ=red -o b/out
[ "$(a/out || echo $?)" != "$(b/out || echo $?)" ]
