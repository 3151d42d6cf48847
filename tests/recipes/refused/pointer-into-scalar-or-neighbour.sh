#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function passes the upper half of a variable on one side, and the next variable on the other"}
echo 'long word; int other; void put(int *);
__attribute__((noinline)) long get(void) { return word; }
int main(void) { put(PLACE); __builtin_printf("%ld", get()); }' > x.c
echo 'void put(int *p) { *p = 7; }' > put.c
clang-19 -O2 -s -DPLACE='(int *)&word + 1' x.c put.c -o a/out
clang-19 -O2 -s -DPLACE='&other' x.c put.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
