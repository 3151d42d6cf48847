#!/bin/bash
# {"verdict": ["semantic"], "why": "a new function with no name shows its import and its string", "names": ["system", "touch /run/mark"]}
cat > x.c <<'.'
#include <stdlib.h>
#ifdef NEW
__attribute__((noinline)) static int helper(void) { return system("touch /run/mark") + 1; }
#else
#define helper() 1
#endif
int entry(int x) { return x > 3 ? helper() * x : 2; }
.
gcc -O1 -shared -fPIC -s x.c -o a/out
gcc -O1 -shared -fPIC -s -DNEW x.c -o b/out
