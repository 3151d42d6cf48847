#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two calls change places, whose literals are the same up to the first NUL"}
cat > x.c <<'E'
#include <stdio.h>
#include <string.h>
void show(const char *p) { for (; *p; p += strlen(p) + 1) puts(p); }
#define ONE show("key\0first\0")
#define OTHER show("key\0second\0")
int main(void) { CALLS; }
E
gcc -O0 '-DCALLS=ONE; OTHER' x.c -o a/out
gcc -O0 '-DCALLS=OTHER; ONE' x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
