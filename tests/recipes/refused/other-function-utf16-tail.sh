#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names another function, whose UTF-16 literal ends in another shared tail"}
cat > x.cc <<'E'
#include <cstdio>
#define N __attribute__((noinline))
#include <string_view>
N void s(std::u16string_view v){for(auto c:v)putchar(c);}
N void first(void){s(u"Answer: yes");}
N void one(void){s(u"yes");puts("1");}
N void two(void){s(u"not");putchar(2);}
N void three(int c){printf("%d!\n",c);}
N void last(void){s(u"Answer: not");}
int main(int c,char**v){one();two();three(c);CALL();}
E
g++ -std=c++17 -O2 -s -fno-pie -no-pie -ffunction-sections -fdata-sections -Wl,--gc-sections -DCALL=first x.cc -o a/out
g++ -std=c++17 -O2 -s -fno-pie -no-pie -ffunction-sections -fdata-sections -Wl,--gc-sections -DCALL=last x.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
