#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "a module flag that shapes the code counts beside those of -g"}
echo 'int one(void) { return 1; }' > t.c
clang -O1 -S -emit-llvm t.c -o a/out
clang -O1 -g -fshort-wchar -S -emit-llvm t.c -o b/out
