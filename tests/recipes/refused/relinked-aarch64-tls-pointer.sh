#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "The other unit's thread-local string is printed, and the units are linked in the other order"}
echo '__thread char p[16] = "ppppppppppppppp"; int get_p(long i) { return p[i] + 1; }' > p.c
echo '__thread char q[16] = "qqqqqqqqqqqqqqq"; int get_q(long i) { return q[i] + 2; }' > q.c
cat > x.c <<'E'
#include <stdio.h>
extern __thread __attribute__((visibility("hidden"))) char p[16], q[16];
int main(void) { puts(P); }
E
aarch64-linux-gnu-gcc -O2 -fno-pie -no-pie -DP=p x.c p.c q.c -o a/out; aarch64-linux-gnu-gcc -O2 -fno-pie -no-pie -DP=q x.c q.c p.c -o b/out
aarch64-linux-gnu-strip a/out b/out
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
