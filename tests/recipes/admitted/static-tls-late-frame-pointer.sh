#!/bin/bash
# {"verdict": ["ordering"], "why": "two objects with thread-local variables are linked statically in another order"}
echo '__thread char t1 = 2; int g(void); int main(void) { return g() + t1; }' >1.c
echo '__thread long t2 = 5; int g(void) { return t2; }' >2.c
gcc -O2 -c 1.c 2.c
gcc -static -fuse-ld=lld 1.o 2.o -o a/out
gcc -static -fuse-ld=lld 2.o 1.o -o b/out
