#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a row of a table becomes another word, both words are literals elsewhere, and lld marks .rodata as merged"}
cat > x.c <<'E'
#include <stdio.h>
static const char rows[3][8] = {"red", ROW, ""};
__attribute__((noinline, weak)) void show(const char (*p)[8]) { for (; **p; p++) puts(*p); }
int main(void) { puts("green"); puts("blue"); show(rows); }
E
clang-19 -O2 -s -fuse-ld=lld '-DROW="green"' x.c -o a/out
clang-19 -O2 -s -fuse-ld=lld '-DROW="blue"' x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
