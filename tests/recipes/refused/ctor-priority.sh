#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "The number in .init_array.NNNNN is the priority by which the linker sorts constructors, and stem() strips it"}
cat > x.c <<'E'
#include <stdio.h>
__attribute__((constructor(P))) static void init_x(void) { puts("x"); }
E
cat > main.c <<'E'
#include <stdio.h>
__attribute__((constructor(200))) static void init_m(void) { puts("m"); }
int main(void) { return 0; }
E
gcc -O2 -g -DP=101 -c x.c -o a/out; gcc -O2 -g -DP=300 -c x.c -o b/out
for s in a b; do gcc main.c $s/out -o $s/prog; echo $s: $($s/prog); done
