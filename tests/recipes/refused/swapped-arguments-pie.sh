#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "subtract(&balance,&fee) became subtract(&fee,&balance): each lea hits the exact start of another named object, and passes as a displacement from a neighbour"}
cat > x.c <<'E'
#include <stdio.h>
static int balance = 100, fee = 3;
__attribute__((noinline)) void subtract(int *from, int *what) { *from -= *what; printf("%d\n", *from); }
int main(void) { subtract(ARGS); }
E
clang-19 -O2 -DARGS='&balance, &fee' x.c -o a/out; clang-19 -O2 -DARGS='&fee, &balance' x.c -o b/out
for s in a b; do echo $s: $($s/out); done
