#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an interpreter's entry exchanges two arguments of its preserve_none handlers, which it calls through a table"}
cat > vm.c <<'END'
#include <stdio.h>
#define HANDLER __attribute__((preserve_none))
HANDLER static long sub(long x, long y) { return x - y; }
HANDLER static long shift(long x, long y) { return x << y; }
typedef HANDLER long handler(long, long);
static handler *const handlers[] = {sub, shift};
__attribute__((noinline)) long enter(long x, long y, int op) { return handlers[op](ARGUMENTS); }
int main(int argc, char **argv) { printf("%ld\n", enter(argc + 9, argc, argc & 1)); }
END
clang-19 -O2 -DARGUMENTS=x,y vm.c -o a/out
clang-19 -O2 -DARGUMENTS=y,x vm.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
