#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "the code uses the stack pointer too"}
echo 'int half(VOLATILE int n) { return n / 2; }' > t.c
clang --target=wasm32 -O2 -DVOLATILE= -c t.c -o a/out
clang --target=wasm32 -O2 -DVOLATILE=volatile -g -c t.c -o b/out
