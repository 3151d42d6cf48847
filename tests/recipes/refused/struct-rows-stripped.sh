#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "values are exchanged between two structs that begin with a name"}
cat > x.c <<'E'
int printf(const char *, ...);
#define N __attribute__((noipa))
#if V
#define X(a, b) b
#else
#define X(a, b) a
#endif
struct r{char name[8];int v;}; static const struct r a[]={{"red",X(1,2)}},b[]={{"green",X(2,1)}};
N void show(const struct r*p){printf("%s %d\n",p->name,p->v);}
int main(int n, char **v){show(a);show(b);}
E
gcc -O2 -s -fno-pie -no-pie -w -DV=0 x.c -o a/out
gcc -O2 -s -fno-pie -no-pie -w -DV=1 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
