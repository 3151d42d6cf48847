#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an address built by movz and movk leads to another array"}
cat > x.c <<'E'
int printf(const char *, ...);
#define N __attribute__((noinline))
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
clang-19 --target=aarch64-linux-gnu -O2 -mcmodel=large -fno-pie -no-pie -w -DV=0 x.c -o a/out
clang-19 --target=aarch64-linux-gnu -O2 -mcmodel=large -fno-pie -no-pie -w -DV=1 x.c -o b/out
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
