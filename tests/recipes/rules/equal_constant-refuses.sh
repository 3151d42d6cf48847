#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "constants with other bytes change places"}
cat > x.c <<'E'
int printf(const char *, ...);
#define APART __attribute__((noinline))
static const char yes[] = "yes", nay[] = "nay";
int main(void) { printf("%s %s\n", P, Q); }
E
clang-19 -O2 -g -DP=yes -DQ=nay x.c -o a/out
clang-19 -O2 -g -DP=nay -DQ=yes x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
