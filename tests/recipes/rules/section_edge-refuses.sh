#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "another string is the first of its section"}
cat > x.c <<'E'
int printf(const char *, ...);
#define APART __attribute__((noinline))
APART const char *answer(void) { return P; }
APART const char *other(void) { return Q; }
int main(void) { printf("%s\n", answer()); }
E
clang-19 -O2 -fuse-ld=lld -DP='"allow"' -DQ='"deny!"' x.c -o a/out
clang-19 -O2 -fuse-ld=lld -DP='"deny!"' -DQ='"allow"' x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
