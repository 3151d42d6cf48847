#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two later fields of a struct are written in each other's place"}
cat > x.c <<'E'
int printf(const char *, ...);
#define N __attribute__((noipa))
#if V
#define X(a, b) b
#else
#define X(a, b) a
#endif
struct s{int a,b,c,d;} s;
N void show(struct s*p){printf("%d %d %d %d\n",p->a,p->b,p->c,p->d);}
N void f(int n){s.b=n;} N void g(int n){s.X(c,d)=n+1;} N void h(int n){s.X(d,c)=n*7;}
int main(int n, char **v){f(n);g(n);h(n);show(&s);}
E
gcc -O2 -s -w -DV=0 x.c -o a/out
gcc -O2 -s -w -DV=1 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
