#!/bin/bash
# {"verdict": ["metadata"], "program": "same", "why": "a comment moves the place that a diagnostic of inline assembly would name"}
echo 'int spin(void) { asm("nop"); return 2; }' > t.c
clang -O1 -S -emit-llvm t.c -o a/out
sed -i '1i // Waits.' t.c
clang -O1 -S -emit-llvm t.c -o b/out
