#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a constructor in bitcode passes a native one of the same priority"}
for n in one two; do cat > $n.c <<E
#include <stdio.h>
__attribute__((constructor(200))) static void init(void) { printf("$n "); }
int $n(void) { return 0; }
E
done
echo 'int one(void), two(void); int main(void) { return one() + two(); }' > m.c
clang-19 -O2 -flto -c one.c; clang-19 -O2 -c two.c m.c
llvm-ar rc a/out one.o two.o; llvm-ar rc b/out two.o one.o
for s in a b; do clang-19 -flto -fuse-ld=gold m.o $s/out -o $s/prog; done
[ "$(a/prog)" != "$(b/prog)" ]
