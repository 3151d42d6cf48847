#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a list of words between NULs loses one that is also a literal, and lld marks .rodata as merged"}
cat > x.c <<'E'
#include <stdio.h>
#include <string.h>
void show(const char *p) { for (; *p; p += strlen(p) + 1) puts(p); }
int main(void) { puts("green"); show(LIST); }
E
clang-19 -O0 -fuse-ld=lld '-DLIST="red\0green\0"' x.c -o a/out
clang-19 -O0 -fuse-ld=lld '-DLIST="red\0"' x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
