#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "only debug information uses the stack pointer"}
echo 'int half(int n) { return n / 2; }' > t.c
clang --target=wasm32 -O2 -c t.c -o a/out
clang --target=wasm32 -O2 -g -c t.c -o b/out
