#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "kept relocations show that equal words are pointers"}
cat > x.c <<'E'
int printf(const char *, ...);
#define APART __attribute__((noinline))
int red = 1, blue = 2;
int *first = &P, *second = &Q;
int main(void) { printf("%d\n", *first); }
E
clang-19 -O2 -fno-pie -no-pie -Wl,--emit-relocs -DP=red -DQ=blue x.c -o a/out
clang-19 -O2 -fno-pie -no-pie -Wl,--emit-relocs -DP=blue -DQ=red x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
