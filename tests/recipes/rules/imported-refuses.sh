#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two imports change places with their stubs"}
cat > x.c <<'E'
int printf(const char *, ...);
#define APART __attribute__((noinline))
int toupper(int), tolower(int);
int main(void) { printf("%c\n", P(Q(97))); }
E
clang-19 -O2 -fno-builtin -fuse-ld=lld -DP=toupper -DQ=tolower x.c -o a/out
clang-19 -O2 -fno-builtin -fuse-ld=lld -DP=tolower -DQ=toupper x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
