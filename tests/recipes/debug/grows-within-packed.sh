#!/bin/bash
# {"verdict": ["semantic"], "most": 1, "why": "a struct grows within one that is packed on both sides, and misaligned only on one"}
echo 'struct In { char a[SIZE]; }; struct __attribute__((packed)) Out { struct In in; short s; } *p; int main(void) { return 0; }' > x.c
gcc -g -DSIZE=2 x.c -o a/out
gcc -g -DSIZE=3 x.c -o b/out
