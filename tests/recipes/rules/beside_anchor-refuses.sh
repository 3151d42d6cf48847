#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two indexed arrays change places behind a third"}
cat > x.c <<'E'
int printf(const char *, ...);
#define APART __attribute__((noinline))
static short head[8] = {1}, red[8] = {2, 3}, blue[8] = {4, 5};
APART void show(short *p) { printf("%d\n", (*p)++); }
int main(int n, char **v) { show(head + n); show(P + n); show(Q + n); show(red); }
E
clang-19 -O2 -DP=red -DQ=blue x.c -o a/out
clang-19 -O2 -DP=blue -DQ=red x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
