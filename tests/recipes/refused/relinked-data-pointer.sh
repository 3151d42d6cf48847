#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "A pointer in data leads into the other unit's buffer, and the units are linked in the other order"}
echo 'char p[8192] = "ppppppppppppppp"; int get_p(long i) { return p[i] + 1; }' > p.c
echo 'char q[8192] = "qqqqqqqqqqqqqqq"; int get_q(long i) { return q[i] + 2; }' > q.c
cat > x.c <<'E'
#include <stdio.h>
extern __attribute__((visibility("hidden"))) char p[8192], q[8192];
char *cur = P + 1;
int main(void) { puts(cur); }
E
gcc -O2 -fno-pie -no-pie -DP=p x.c p.c q.c -o a/out; gcc -O2 -fno-pie -no-pie -DP=q x.c q.c p.c -o b/out
strip a/out b/out
[ "$(a/out)" != "$(b/out)" ]
