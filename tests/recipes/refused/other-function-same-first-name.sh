#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names another inline function, which passes another struct whose first field has the same text"}
cat > x.cc <<'E'
#include <cstdio>
#define N __attribute__((noinline))
struct P{char n[8],m[8];}; extern const P A{"Ann","Smith"},B{"Ann","Jones"}; N void s(const P&p){printf("%s %s",p.n,p.m);}
N inline void first(void){s(A);}
N void one(void){puts(A.m);puts("1");}
N void two(void){puts(B.m);putchar(2);}
N void three(int c){printf("%d!\n",c);}
N inline void last(void){s(B);}
int main(int c,char**v){one();two();three(c);CALL();}
E
clang++-19 -O2 -s -DCALL=first x.cc -o a/out
clang++-19 -O2 -s -DCALL=last x.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
