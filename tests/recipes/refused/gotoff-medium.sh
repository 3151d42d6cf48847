#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "With -mcmodel=medium -fPIE an array is reached by a 64-bit offset from the GOT, which is compared as a number while its target moves"}
cat > x.c <<'E'
#include <stdio.h>
static int red[20000] = {1}, blue[20000] = {2};
__attribute__((noinline)) int *first(void) { return P; }
__attribute__((noinline)) int *second(void) { return Q; }
int main(int c, char **v) { printf("%d %d\n", first()[c-1], second()[c-1]); }
E
f="clang-19 -O2 -fPIE -pie -mcmodel=medium x.c"
$f -DP=red -DQ=blue -o a/out; $f -DP=blue -DQ=red -o b/out
for s in a b; do echo $s: $($s/out); done
