#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "table[i-1] reads the other table, and another thing is taken for the anchor"}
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
X(P Q,Q P)
N int f(long i){return X(p,q)[i-1];}
N int g(long i){return X(q,p)[i-1]*2;}
int main(int n, char **v){printf("%d %d\n",f(n),g(n));}
E
gcc -O0 -w -DV=0 -c x.c -o a/out
gcc -O0 -w -DV=1 -c x.c -o b/out
for s in a b; do gcc -O0 $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
