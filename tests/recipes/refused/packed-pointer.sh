#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an unaligned pointer leads to another function at the same address"}
cat > x.c <<'E'
int printf(const char *, ...);
#define N __attribute__((noipa))
#if V
#define X(a, b) b
#else
#define X(a, b) a
#endif
#define F N int inc(int x){return x+1;}
#define G N int dbl(int x){return x*9;}
X(F G,G F)
struct __attribute__((packed)) op{char tag;int(*f)(int);} op={'x',X(inc,dbl)};
int main(int n, char **v){printf("%d\n",op.f(n));}
E
gcc -O2 -fno-pie -no-pie -w -DV=0 x.c -o a/out
gcc -O2 -fno-pie -no-pie -w -DV=1 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
