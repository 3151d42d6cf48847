#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two variables change places with their uses"}
cat > x.c <<'E'
int printf(const char *, ...);
#define APART __attribute__((noinline))
static int red = 1, blue = 2;
APART void show(int *a, int *b) { printf("%d\n", (*a)++ - (*b)++); }
int main(void) { show(&P, &Q); }
E
clang-19 -O2 -DP=red -DQ=blue x.c -o a/out
clang-19 -O2 -DP=blue -DQ=red x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
