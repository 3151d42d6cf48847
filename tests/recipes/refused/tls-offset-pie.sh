#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Two functions return each other's thread-local buffer, and the offsets from the thread pointer count as mere numbers in a PIE"}
cat > x.c <<'E'
#include <stdio.h>
static __thread char input[256] = "input", output[256] = "output";
__attribute__((noinline)) char *first(void) { return P; }
__attribute__((noinline)) char *second(void) { return Q; }
int main(void) { printf("%s %s\n", first(), second()); }
E
clang-19 -O2 -DP=input -DQ=output x.c -o a/out; clang-19 -O2 -DP=output -DQ=input x.c -o b/out
for s in a b; do echo $s: $($s/out); done
