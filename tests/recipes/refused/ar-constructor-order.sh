#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "The linker pulls members in archive order, so their constructors run in another order; the programs print 2 and 1"}

# Two members with static constructors, no symbol in common; only their order in the archive differs.
echo 'int level; __attribute__((constructor)) static void x(void) { level = 1; } int one(void) { return 0; }' > one.c
echo 'extern int level; __attribute__((constructor)) static void y(void) { level = 2; } int two(void) { return 0; }' > two.c
echo '#include <stdio.h>
extern int level; int one(void), two(void); int main(void) { printf("%d", level); return one() + two(); }' > main.c
gcc -O2 -c one.c two.c main.c
ar rcD a/out one.o two.o; ar rcD b/out two.o one.o
for s in a b; do gcc main.o $s/out -o $s/prog; echo "$s prints $($s/prog)"; done
