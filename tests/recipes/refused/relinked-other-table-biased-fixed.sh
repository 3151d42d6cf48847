#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "f reads the other unit's table, and the two units are linked in the other order; the base lies before it"}
echo 'char p[16] = "ppppppppppppppp"; int get_p(long i) { return p[i] + 1; }' > p.c
echo 'char q[16] = "qqqqqqqqqqqqqqq"; int get_q(long i) { return q[i] + 2; }' > q.c
cat > x.c <<'E'
#include <stdio.h>
extern __attribute__((visibility("hidden"))) char p[16], q[16];
__attribute__((noinline)) int f(long c) { return P[c - 48]; }
int main(int n, char **v) { printf("%d\n", f(n + 48)); }
E
clang-19 -O2 -fno-pie -no-pie -DP=p x.c p.c q.c -o a/out; clang-19 -O2 -fno-pie -no-pie -DP=q x.c q.c p.c -o b/out
strip a/out b/out
[ "$(a/out)" != "$(b/out)" ]
