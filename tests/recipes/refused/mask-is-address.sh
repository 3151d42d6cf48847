#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "an address is masked to choose between it and null, and names another table"}
for n in 1 2; do echo "int t${n}[8]={$n,5,6,$n}; int get$n(int i){return t${n}[i&7]*$n;}" > u$n.c; done
F="-O2 -fno-pie"; gcc $F -c u1.c u2.c
build() { cat > m.c <<X
int printf(const char*,...); extern int t1[8],t2[8];
__attribute__((noipa)) int *pick(int on){ return (int*)((unsigned long)t$2 & -(unsigned long)(on!=0)); }
int main(int c,char**a){ printf("%d\n", *pick(c)); }
X
gcc $F -no-pie -s m.c $3 -o $1/out; }
build a 1 'u1.o u2.o'; build b 2 'u2.o u1.o'
[ "$(a/out)" != "$(b/out)" ]
