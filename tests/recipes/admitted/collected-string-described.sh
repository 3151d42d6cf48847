#!/bin/bash
# {"verdict": ["ordering"], "why": "lld leads the description of a collected string to the first live one"}
echo 'int puts(const char*);void f(int x){puts(x?"fatal":"info");} void dead(void){puts("cleared");}' >p.c
echo 'int puts(const char*);void f(int);volatile double d;int main(int c,char**v){d=c*1.5;f(c);puts("sub");}' >q.c
clang-19 -O2 -g -ffunction-sections -c p.c q.c
clang-19 -fuse-ld=lld -Wl,--gc-sections p.o q.o -o a/out
clang-19 -fuse-ld=lld -Wl,--gc-sections q.o p.o -o b/out
