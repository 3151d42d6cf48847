#!/bin/bash
# {"verdict": ["semantic", "unknown"], "flags": ["--strict"], "program": "differs", "why": "Two const objects with equal bytes have distinct addresses (C11 6.5.9p6), and the code compares with the other one"}
cat > x.c <<'E'
#include <stdio.h>
static const int NOT_FOUND = 1, DELETED = 1;
__attribute__((noinline)) const int *lookup(int k) { return k ? &NOT_FOUND : &DELETED; }
int main(int c, char **v) { const int *volatile p = lookup(c); puts(p == &WHICH ? "match" : "no match"); }
E
for p in a:NOT_FOUND b:DELETED; do gcc -O2 -s -DWHICH=${p#*:} x.c -o ${p%:*}/out; echo $p: $(${p%:*}/out); done
