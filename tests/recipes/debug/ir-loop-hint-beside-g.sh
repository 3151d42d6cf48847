#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "a hint counts beside the source range of its loop"}
printf 'int next(void);\nvoid spin(void) {\nHINT\nwhile (1) next();\n}\n' > t.c
clang -O0 -S -emit-llvm -DHINT= t.c -o a/out
clang -O0 -g -S -emit-llvm -DHINT='_Pragma("nounroll")' t.c -o b/out
