#!/bin/bash
# {"verdict": ["semantic"], "why": "a nameless callee of a changed function is compared too", "names": ["0x3e9", "0x3eb", "0x7d1", "0x7d3"], "most": 2}
cat > x.c <<'.'
__attribute__((noinline)) static int inner(int x) { return x * (1001 + STEP); }
int entry(int x) { return inner(x) * (2001 + STEP) + inner(x + 1); }
.
gcc -O1 -shared -fPIC -s -DSTEP=0 x.c -o a/out
gcc -O1 -shared -fPIC -s -DSTEP=2 x.c -o b/out
