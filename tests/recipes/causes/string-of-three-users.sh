#!/bin/bash
# {"verdict": ["semantic"], "names": ["used by f", "used by g", "used by p"], "most": 1, "why": "one string changes, which two functions and a variable use"}
for s in a b; do
 [ $s = a ] && S=allow || S='deny!'
 echo "const char *f(void) { return \"$S\"; }" >x.c
 echo "const char *g(int x) { return x ? \"$S\" : 0; } const char *p = \"$S\"; int main(void) { return 0; }" >y.c
 gcc -O2 -g x.c y.c -o $s/out
done
