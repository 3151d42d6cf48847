#!/bin/bash
# {"verdict": ["semantic"], "names": ["(explains 1 finding)"], "avoids": ["can hide"], "why": "A flag does not account for one changed function among thirty"}
for n in $(seq 30); do echo "int step$n(int x) { return x * $n + 1; }"; done > t.c
echo 'int last(int x) { return EXPRESSION; }' >> t.c
gcc -g -O2 -DEXPRESSION='x / 7' -c t.c -o a/out
gcc -g -O2 -DEXPRESSION='x << 2' -fno-common -fno-strict-aliasing -c t.c -o b/out
