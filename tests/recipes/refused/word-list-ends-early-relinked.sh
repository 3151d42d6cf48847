#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a list of words keeps its size while a NUL moves up and ends it early, in a new link order"}
cat > x.c <<'E'
#include <stdio.h>
#include <string.h>
__attribute__((noipa)) void show(const char *p) { for (; *p; p += strlen(p) + 1) printf("[%s]", p); }
int main(void) { show(LIST); show("last\0"); }
E
echo 'int other(int n) { return 3 * n; }' > other.c
gcc -O2 '-DLIST="red\0green\0\0"' x.c other.c -o a/out
gcc -O2 '-DLIST="red\0\0green\0"' other.c x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
