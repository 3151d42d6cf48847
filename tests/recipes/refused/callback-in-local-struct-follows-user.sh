#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the initializer of a local struct points to the function that follows its user, which is another on each side, in a file with symbols"}
cat > x.c <<'X'
#define N __attribute__((noinline))
static int inc(int), square(int);
struct job { int (*run)(int); long tries, low, high; };
N int start(struct job *job) { job->tries++; return job->run(1); }
N int f(void) { struct job job = {HOOK, 1, 2, 3}; return start(&job); }
N static int inc(int x) { return x + 1; }
N static int square(int x) { return x * x * 7; }
int main(int n, char **v) { __builtin_printf("%d %d %d\n", f(), inc(n), square(n)); }
X
clang-19 -Os -DHOOK=inc x.c -o a/out
clang-19 -Os -DHOOK=square x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
