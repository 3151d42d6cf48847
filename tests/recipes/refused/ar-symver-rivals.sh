#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "f and f@@V1 both satisfy a reference to f; the programs exit with 1 and 2"}

echo 'int f(void){return 1;}' > one.c; echo 'int impl(void){return 2;} __asm__(".symver impl,f@@V1");' > two.c; echo 'int f(void); int main(void){return f();}' > m.c
gcc -c one.c two.c m.c; ar rcD a/out one.o two.o; ar rcD b/out two.o one.o
for s in a b; do gcc m.o $s/out -o $s/prog; $s/prog || echo $?; done
