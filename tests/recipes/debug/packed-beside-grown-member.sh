#!/bin/bash
# {"verdict": ["semantic"], "names": ["struct In", "struct Out"], "why": "a struct with padding becomes packed, and one within it grows"}
echo 'struct In { int a[SIZE]; }; struct PACKED Out { char c; struct In in; } *p; int main(void) { return 0; }' > x.c
gcc -g -DSIZE=2 -DPACKED= x.c -o a/out
gcc -g -DSIZE=3 -DPACKED='__attribute__((packed))' x.c -o b/out
