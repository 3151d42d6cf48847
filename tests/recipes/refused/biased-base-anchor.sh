#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "table[c-'0'] reads the other table, and a third thing is taken for the anchor"}
cat > x.c <<'E'
int printf(const char *, ...);
#define N __attribute__((noipa))
#if V
#define X(a, b) b
#else
#define X(a, b) a
#endif
#define P const char p[10]="abcdefghij";
#define Q const char q[10]="ABCDEFGHIJ";
const char z[200]={1};X(P Q,Q P)const char y[200]={2};
N int f(long c){return X(p,q)[c-'0'];}
int main(int n, char **v){printf("%c\n",f(n+'0'));}
E
gcc -O2 -w -DV=0 x.c -o a/out
gcc -O2 -w -DV=1 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
