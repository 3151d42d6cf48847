#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a value moves within a table, before the address that the code takes"}
cat > x.c <<'E'
int printf(const char *, ...);
#define N __attribute__((noinline))
#if V
#define X(a, b) b
#else
#define X(a, b) a
#endif
static const int t[]={X(5,0),X(0,5),0,0,7,8};
N void show(const int*p,int i){printf("%d\n",p[i]);}
int main(int n, char **v){show(t+2,-n);}
E
clang-19 -O1 -s -fno-pie -no-pie -fuse-ld=mold -w -DV=0 x.c -o a/out
clang-19 -O1 -s -fno-pie -no-pie -fuse-ld=mold -w -DV=1 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
