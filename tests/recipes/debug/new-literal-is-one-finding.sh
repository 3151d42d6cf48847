#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "clang describes a new string, for which its changed user answers.", "most": 1}
echo 'int puts(const char *); int main(void) { puts("hello"); MORE; }' > x.c
clang -O2 -g -gno-column-info -DMORE= x.c -o a/out
clang -O2 -g -gno-column-info '-DMORE=puts("a new message")' x.c -o b/out
