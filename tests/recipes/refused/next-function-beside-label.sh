#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function with a computed goto passes on the one that follows it, which is another on each side"}
cat > x.c <<'X'
#define N __attribute__((noinline))
static int inc(int), square(int);
N int run(int (*p)(int)) { return p(1); }
N int f(int i) { void *volatile next = i ? &&stop : &&call; goto *next; stop: return 3; call: return run(HOOK) + 1; }
N static int inc(int x) { return x + 1; }
N static int square(int x) { return x * x * 7; }
int main(int n, char **v) { __builtin_printf("%d %d %d\n", f(n - 1), inc(n), square(n)); }
X
clang-19 -Os -DHOOK=inc x.c -o a/out
clang-19 -Os -DHOOK=square x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
