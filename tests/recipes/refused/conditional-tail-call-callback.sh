#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "a number leads to another function, each of which a conditional tail call reaches"}
for n in 1 2; do cat > u$n.c <<X
extern volatile int v;
int g$n(int);
int f$n(int x){ if (x > $n) return g$n(x); return 0; }
__attribute__((noinline)) int g$n(int x){ return v + x * 7$n; }
X
done
F="-Os -fno-pie -fno-asynchronous-unwind-tables"
clang-19 $F -c u1.c u2.c
build() { cat > m.c <<X
int printf(const char*,...), f1(int), f2(int), g1(int), g2(int); volatile int v;
int (*volatile p)(int);
int main(int c,char**a){ p = g$2; printf("%d\n", p(c) + f1(c) + f2(c)); }
X
clang-19 $F -no-pie -s m.c $3 -o $1/out; }
build a 1 'u1.o u2.o'; build b 2 'u2.o u1.o'
[ "$(a/out)" != "$(b/out)" ]
