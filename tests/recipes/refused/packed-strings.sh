#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "unaligned pointers to two strings are exchanged"}
cat > x.c <<'E'
int printf(const char *, ...);
#define N __attribute__((noipa))
#if V
#define X(a, b) b
#else
#define X(a, b) a
#endif
#pragma pack(4)
struct e{int tag;const char*s;}; struct e a={1,X("apple","melon")},b={2,X("melon","apple")};
int main(int n, char **v){printf("%s %s\n",a.s,b.s);}
E
gcc -O2 -fno-pie -no-pie -w -DV=0 x.c -o a/out
gcc -O2 -fno-pie -no-pie -w -DV=1 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
