#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two members offer an equal function, and one of them makes the stack executable"}
for u in x y; do echo '__attribute__((weak)) int hook(void){return 0;}' > $u.c; done
echo 'int each(int(*f)(void)){return f();} int sum(int n){int get(void){return n;} return each(get);}' >> x.c
gcc -ffunction-sections -c x.c y.c
ar rcD a/out x.o y.o; ar rcD b/out y.o x.o
echo 'int hook(void),system(const char*); int main(void){system("grep -F [stack] /proc/$PPID/maps | cut -d\" \" -f2"); return hook();}' > m.c
for s in a b; do gcc m.c $s/out -o $s/prog 2>/dev/null; done
[ "$(a/prog)" != "$(b/prog)" ]
