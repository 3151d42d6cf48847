#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the last array of .data gains two zeros, and its end pointer follows"}
cat > x.c <<'E'
int printf(const char *, ...);
#define N __attribute__((noinline))
#if V
#define X(a, b) b
#else
#define X(a, b) a
#endif
int a[X(6,8)]={1,2,3,4,5,6};
N void show(int*p,int*e){while(p<e)printf("%d",*p++);}
int main(int n, char **v){show(a,a+sizeof a/4);}
E
clang-19 -O2 -s -fuse-ld=lld -w -DV=0 x.c -o a/out
clang-19 -O2 -s -fuse-ld=lld -w -DV=1 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
