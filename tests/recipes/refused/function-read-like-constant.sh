#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function whose first byte is read, and that only a short jump enters, calls another function at the same address"}
cat > x.c <<'F'
#define N __attribute__((noipa))
#if V
#define X(a, b) b
#else
#define X(a, b) a
#endif
#define F N int inc(int x){return x+1;}
#define G N int dbl(int x){return x*9;}
X(F G,G F)
static N int work(int x){return X(inc,dbl)(x)+3;}
N int guarded(int x){if (*(volatile unsigned char *)work==0xcc) return 0; return work(x);}
int main(int n,char**v){__builtin_printf("%d %d %d\n",guarded(n),inc(n),dbl(n));}
F
gcc -O2 -s -fno-asynchronous-unwind-tables -DV=0 x.c -o a/out
gcc -O2 -s -fno-asynchronous-unwind-tables -DV=1 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
