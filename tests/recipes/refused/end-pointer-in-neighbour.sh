#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the end of another array is the start of the same neighbour"}
cat > x.c <<'E'
int printf(const char *, ...);
#define N __attribute__((noipa))
#if V
#define X(a, b) b
#else
#define X(a, b) a
#endif
#define P int p[4]={1,2,3,4};
#define Q int q[4]={5,6,7,8};
int r[4]={9};X(P Q,Q P) int s[4]={9};
int *top=X(p,q)+4;
int main(int n, char **v){printf("%d\n",top[-n]);}
E
gcc -O2 -w -DV=0 x.c -o a/out
gcc -O2 -w -DV=1 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
