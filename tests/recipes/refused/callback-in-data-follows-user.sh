#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a nameless variable points to the function that follows its user, which is another on each side"}
cat > x.c <<'X'
#define N __attribute__((noinline))
static int inc(int), square(int);
N int run(int (**p)(int)) { return (*p)(1); }
N int f(void) { static int (*hook)(int) = HOOK; return run(&hook); }
N static int inc(int x) { return x + 1; }
N static int square(int x) { return x * x * 7; }
int main(int n, char **v) { __builtin_printf("%d %d %d\n", f(), inc(n), square(n)); }
X
clang-19 -Os -s -DHOOK=inc x.c -o a/out
clang-19 -Os -s -DHOOK=square x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
