#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a pointer that is a multiple of 64 KiB leads into the middle of another array, which takes the place of the first in a new link order"}
cat > x.c <<'E'
static char P[0x8000] = {VP}, Q[0x8000] = {VQ};
char *cursor = P + 0x4000;
int main(void) { red[1]++; blue[2]++; __builtin_printf("%d\n", cursor[-0x4000]); }
E
for n in 1 2 3 4; do echo "int k$n(int x) { return x * $n + $n; }" > k$n.c; done
cc() { gcc -O1 -fno-toplevel-reorder -fno-pie -no-pie -Wl,--section-start=.data=0x50bfe0 "$@"; }
cc -DP=red -DQ=blue -DVP=3 -DVQ=20 x.c k1.c k2.c k3.c k4.c -o a/out
cc -DP=blue -DQ=red -DVP=20 -DVQ=3 k4.c k3.c k2.c k1.c x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
