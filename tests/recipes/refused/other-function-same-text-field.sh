#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names another inline function, which passes another struct of the same text and another number"}
cat > x.cc <<'E'
#include <cstdio>
#define N __attribute__((noinline))
struct P{char n[8];int v;}; extern const P A{"pin",2},B{"pin",3}; N void s(const P&p){printf("%d",p.v);} N void t(const int&p){printf("%d",p);}
N inline void first(void){s(A);}
N void one(void){t(A.v);puts("1");}
N void two(void){t(B.v);putchar(2);}
N void three(int c){printf("%d!\n",c);}
N inline void last(void){s(B);}
int main(int c,char**v){one();two();three(c);CALL();}
E
g++ -O2 -s -ffunction-sections -fdata-sections -DCALL=first x.cc -o a/out
g++ -O2 -s -ffunction-sections -fdata-sections -DCALL=last x.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
