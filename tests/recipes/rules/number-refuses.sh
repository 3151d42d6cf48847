#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "equal immediates point at variables that changed places"}
cat > x.c <<'E'
int printf(const char *, ...);
#define APART __attribute__((noinline))
static int red = 1, blue = 2;
APART void show(int *a, int *b) { printf("%d\n", (*a)++ - (*b)++); }
int main(void) { show(&P, &Q); }
E
clang-19 -O2 -fno-pie -no-pie -s -DP=red -DQ=blue x.c -o a/out
clang-19 -O2 -fno-pie -no-pie -s -DP=blue -DQ=red x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
