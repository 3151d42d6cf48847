#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an entry moves from one nameless table to the next"}
cat > x.c <<'E'
int printf(const char *, ...);
#define APART __attribute__((noinline))
static const int low[] = {1, 2, P}, high[] = {5, 6, Q};
APART void show(const int *p, int i) { printf("%d\n", p[i]); }
int main(int n, char **v) { show(low, n + 1); show(high, n + 1); }
E
gcc -O2 -s -DP=0 -DQ=3 x.c -o a/out
gcc -O2 -s -DP=3 -DQ=0 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
