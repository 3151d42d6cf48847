#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two calls by offsets from the GOT are exchanged at a fixed address, along with their callees"}
cat > x.c <<'X'
#include <stdio.h>
__attribute__((noinline)) static int add(int x) { return x + 3; }
__attribute__((noinline)) static int twice(int x) { return x * 2; }
int main(int c, char **v) { int t = P(c); return Q(t); }
X
f="clang-19 -O2 -mcmodel=large -fPIE -no-pie x.c"
$f -DP=add -DQ=twice -o a/out; $f -DP=twice -DQ=add -o b/out
[ "$(a/out || echo $?)" != "$(b/out || echo $?)" ]
