#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a base before the thread-local block belongs to a later variable, which is another on each side"}
cat > x.c <<'END'
#define P __thread char p[16] = {1, 2};
#define Q __thread char q[16] = {5, 6};
__thread char z[16] = {9}; ORDER __thread char y[16] = {8};
__attribute__((noinline)) int f(long c) { return TABLE[c - 100]; }
int main(int n, char **v) { return f(n + 100); }
END
clang-19 -O2 '-DORDER=P Q' -DTABLE=p x.c -o a/out
clang-19 -O2 '-DORDER=Q P' -DTABLE=q x.c -o b/out
