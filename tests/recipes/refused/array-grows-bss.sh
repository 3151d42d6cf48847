#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the last array of .bss grows, and so does its end pointer"}
cat > x.c <<'E'
int printf(const char *, ...);
#define N __attribute__((noipa))
#if V
#define X(a, b) b
#else
#define X(a, b) a
#endif
int a[X(100,104)];
N void show(int*p,int*e){printf("%d\n",(int)(e-p));}
int main(int n, char **v){show(a,a+sizeof a/4);}
E
gcc -O0 -s -w -DV=0 x.c -o a/out
gcc -O0 -s -w -DV=1 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
