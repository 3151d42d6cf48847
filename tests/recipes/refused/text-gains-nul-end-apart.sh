#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a constant text gains a NUL, and its end, which another function takes, moves along with the next constant"}
cat > a/m.c <<'E'
#include <stdio.h>
static const char name[] = "other";
static const char magic[] = "GET";
__attribute__((noinline)) const char *begin(void) { return magic; }
__attribute__((noinline)) const char *end(void) { return magic + sizeof magic; }
int main(int n, char **v) { printf("%td %s\n", end() - begin(), name + n); }
E
sed 's/"GET"/"GET\\0"/' a/m.c > b/m.c
for s in a b; do (cd $s && gcc -O2 -s m.c -o out); done
[ "$(a/out)" != "$(b/out)" ]
