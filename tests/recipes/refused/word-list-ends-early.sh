#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a list of words between NULs gains an empty word, which ends it early"}
cat > x.c <<'E'
#include <stdio.h>
#include <string.h>
__attribute__((noinline, weak)) void show(const char *p) { for (; *p; p += strlen(p) + 1) printf("[%s]", p); }
int main(void) { show(LIST); }
E
gcc -O2 '-DLIST="red\0green\0"' x.c -o a/out
gcc -O2 '-DLIST="red\0\0green\0"' x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
