#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "-g adds module flags, and a node to a loop with no hints"}
echo 'int next(void); int last(void) { int n; while (1) { n = next(); if (n > 3) return n; } }' > t.c
clang -O1 -S -emit-llvm t.c -o a/out
clang -O1 -g -S -emit-llvm t.c -o b/out
