#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "f reads the other unit's table, and the two units are linked in the other order"}
echo 'char p[16] = "ppppppppppppppp"; int get_p(long i) { return p[i] + 1; }' > p.c
echo 'char q[16] = "qqqqqqqqqqqqqqq"; int get_q(long i) { return q[i] + 2; }' > q.c
cat > x.c <<'E'
#include <stdio.h>
extern __attribute__((visibility("hidden"))) char p[16], q[16];
__attribute__((noinline)) int f(long c) { return P[c]; }
int main(int n, char **v) { printf("%d\n", f(n)); }
E
gcc -O2 -DP=p x.c p.c q.c -o a/out; gcc -O2 -DP=q x.c q.c p.c -o b/out
strip a/out b/out
[ "$(a/out)" != "$(b/out)" ]
