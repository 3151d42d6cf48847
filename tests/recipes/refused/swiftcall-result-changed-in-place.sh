#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a swiftcall function returns another value in r8, and its caller multiplies that register in place"}
cat > x.c <<'E'
typedef struct { long a, b, c, d; } four;
volatile long in = 1, out;
__attribute__((swiftcall, noinline)) four f(void) {
    long a = in, b = in, c = in, d = in + 1, e = in + 2, g = in, h = in;
    out = a; out = b; out = c; out = d; out = e; out = g; out = h;
    return (four){a, b, c, LAST};
}
int main(void) { __builtin_printf("%d %d %d %ld", 0, 0, 0, f().d * in); }
E
clang-19 -O2 -DLAST=d x.c -o a/out
clang-19 -O2 -DLAST=e x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
