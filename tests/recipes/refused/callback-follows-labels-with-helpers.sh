#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function with labels passes another callback, which follows it on each side, and the helpers that move along pass for a new link order"}
cat > x.c <<'X'
#define N __attribute__((noinline))
static int inc(int), square(int);
__attribute__((weak)) int run(int (*p)(int)) { return p(1); }
__attribute__((weak)) int g(int x){return x;}
#define H(n) N static int h##n(int x){ return g(x)*(n+2)+n; }
H(1) H(2) H(3) H(4) H(5) H(6)
N int f(int x) { void *next = x > 1 ? &&big : &&small; void *volatile resume = next; goto *resume; big: return 7; small: return run(K)+1; }
N static int inc(int x) { return h1(x)+h2(x)+h3(x)+h4(x)+h5(x)+h6(x); }
N static int square(int x) { return h6(x)*h5(x)+h4(x)*h3(x)+h2(x)*h1(x); }
int main(int n, char **v) { __builtin_printf("%d %d %d\n", f(n), inc(n), square(n)); }
X
clang-19 -Os -DK=inc x.c -o a/out
clang-19 -Os -DK=square x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
