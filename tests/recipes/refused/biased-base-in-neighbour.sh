#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "table[c-'0'] reads the other table, and the base lies in a third thing"}
cat > x.c <<'E'
int printf(const char *, ...);
#define N __attribute__((noinline))
#if V
#define X(a, b) b
#else
#define X(a, b) a
#endif
static const char lo[10]="abcdefghij", up[10]="ABCDEFGHIJ";
N int f(long c){return X(lo,up)[c-'0'];}
N int g(long c){return X(up,lo)[c-'0']+1;}
int main(int n, char **v){printf("%c %c\n",f(n+'0'),g(n+'0'));}
E
clang-19 -O1 -fno-pie -no-pie -fuse-ld=mold -w -DV=0 x.c -o a/out
clang-19 -O1 -fno-pie -no-pie -fuse-ld=mold -w -DV=1 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
