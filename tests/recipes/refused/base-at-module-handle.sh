#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the entries of a table change places, and its only base lies at __dso_handle"}
echo 'long table[] = {ONE, OTHER};
__attribute__((noinline)) long get(long n) { return table[n - 1]; }
int main(int n, char **v) { __builtin_printf("%ld", get(n)); }' > x.c
clang-19 -O2 -s -DONE=11 -DOTHER=12 x.c -o a/out
clang-19 -O2 -s -DONE=12 -DOTHER=11 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
