#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the arguments of a preserve_none function of the same file are exchanged, and it first reads them after a call"}
cat > x.c <<'E'
#include <stdio.h>
long total;
__attribute__((preserve_none, noinline)) long sub(long a, long b) { puts("sub"); return a - b; }
__attribute__((noinline)) long f(long a, long b) { a *= 3; b *= 5; total = a * b; return sub(ARGS); }
int main(int count, char **words) { printf("%ld\n", f(count, count + 1)); }
E
clang-19 -O2 -DARGS=a,b x.c -o a/out
clang-19 -O2 -DARGS=b,a x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
