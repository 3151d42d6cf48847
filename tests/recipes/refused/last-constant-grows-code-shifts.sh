#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the last array of .rodata gains a zero, which shifts the code after it, and another function takes its end"}
cat > m.c <<'E'
#include <stdio.h>
static const int table[SIZE] = {1, 2, 3};
__attribute__((noipa)) const int *begin(void) { return table; }
__attribute__((noipa)) const int *end(void) { return table + SIZE; }
int main(void) { for (const int *p = begin(); p < end(); p++) printf("%d ", *p); }
E
gcc -O2 -s -fuse-ld=mold -DSIZE=6 m.c -o a/out
gcc -O2 -s -fuse-ld=mold -DSIZE=7 m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
