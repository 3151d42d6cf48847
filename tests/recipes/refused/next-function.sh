#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function passes on the one that follows it, which is another on each side"}
echo 'long apply(long (*)(long));
static long left(long x) { return x + 1; } static long right(long x) { return x * 9; }
__attribute__((noinline)) long run(void) { return apply(ONE) * 3 + apply(OTHER); }' > x.c
echo 'long run(void); long apply(long (*f)(long)) { return f(2); } int main(void) { return run(); }' > main.c
clang-19 -O2 -falign-functions=1 -fno-pie -no-pie -DONE=left -DOTHER=right x.c main.c -o a/out
clang-19 -O2 -falign-functions=1 -fno-pie -no-pie -DONE=right -DOTHER=left x.c main.c -o b/out
