#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a regcall function exchanges the last two fields of its result, which it returns in rdi and rsi"}
cat > r.c <<'END'
#include <stdio.h>
struct stats { long a, b, c, low, high; };
__attribute__((regcall, noinline)) struct stats measure(long x) {
  return (struct stats){.a = x, .b = x + 1, .c = x + 2, .FIRST = x - 7, .SECOND = x + 7};
}
int main(int argc, char **argv) { struct stats s = measure(argc); printf("%ld %ld\n", s.low, s.high); }
END
clang-19 -O2 -DFIRST=low -DSECOND=high r.c -o a/out
clang-19 -O2 -DFIRST=high -DSECOND=low r.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
