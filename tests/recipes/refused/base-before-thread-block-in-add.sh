#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a base before the thread-local block counts from a register, and a relink puts another array first"}
unit() { echo "__thread long $1[40] = {$2}; long *get_$1(void) { return $1; }" > "$1.c"; }
unit red 3
unit blue 7
cat > m.c <<'E'
extern __thread long V[40] __attribute__((tls_model("local-exec")));
__attribute__((noinline)) long *f(long i) { return &V[i - 1]; }
int main(int n, char **v) { __builtin_printf("%ld", *f(n)); }
E
build() { clang-19 -O2 m.c "$@"; }
build -DV=red red.c blue.c -o a/out
build -DV=blue blue.c red.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
