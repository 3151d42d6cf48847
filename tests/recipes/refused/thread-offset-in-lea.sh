#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "mold loads a thread-local offset with an absolute lea, and it leads to another array"}
echo '__thread short ONE[4] = {VALUES(ONE)}, OTHER[4] = {VALUES(OTHER)};
long f(long at) { return ONE[at - 1]++; } long g(long at) { return OTHER[at - 1]--; }
int main(int n, char **v) { return f(n); }' |
    sed 's/VALUES(\([A-Z]*\))/sizeof NAME(\1)/g; 1i #define TEXT(x) #x\n#define NAME(x) TEXT(x)' > x.c
gcc -O2 -fno-inline -fuse-ld=mold -fvisibility=hidden -fcommon -DONE=recent -DOTHER=old x.c -o a/out
gcc -O2 -fno-inline -fuse-ld=mold -fvisibility=hidden -fcommon -DONE=old -DOTHER=recent x.c -o b/out
