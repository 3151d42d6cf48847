#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "entries are exchanged between two literals with embedded NULs"}
cat > x.c <<'E'
int printf(const char *, ...);
#define N __attribute__((noipa))
#if V
#define X(a, b) b
#else
#define X(a, b) a
#endif
N void show(const char *p){for(;*p;p+=__builtin_strlen(p)+1)printf("%s\n",p);}
int main(int n, char **v){show(X("red\0green\0","red\0three\0"));show(X("one\0three\0","one\0green\0"));}
E
gcc -O2 -w -DV=0 x.c -o a/out
gcc -O2 -w -DV=1 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
