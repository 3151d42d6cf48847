#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Two functions return a pointer into each other's 8 KiB thread-local buffer"}
cat > x.c <<'E'
#include <stdio.h>
static __thread char p[8192] = "xinput", q[8192] = "xoutput";
__attribute__((noinline)) char *f(void) { return P + 1; }
__attribute__((noinline)) char *g(void) { return Q + 1; }
int main(void) { printf("%s %s\n", f(), g()); }
E
clang-19 -O2 -DP=p -DQ=q x.c -o a/out; clang-19 -O2 -DP=q -DQ=p x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
