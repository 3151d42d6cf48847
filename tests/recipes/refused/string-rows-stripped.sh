#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "rows are exchanged between two tables of char[8]"}
cat > x.c <<'E'
int printf(const char *, ...);
#define N __attribute__((noipa))
#if V
#define X(a, b) b
#else
#define X(a, b) a
#endif
static const char a[][8]={"red",X("green","two")}, b[][8]={"one",X("two","green")};
N void show(const char (*t)[8],int i){printf("%s\n",t[i]);}
int main(int n, char **v){show(a,n);show(b,n);}
E
gcc -O2 -s -w -DV=0 x.c -o a/out
gcc -O2 -s -w -DV=1 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
