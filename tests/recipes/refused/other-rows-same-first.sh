#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call passes another table of strings, which has the same first row"}
cat > x.c <<'E'
#include <stdio.h>
__attribute__((noinline, weak)) void show(const char (*p)[20]) { for (; **p; p++) printf("[%s]", *p); }
const char one[][20] = {"none", "red", ""}, other[][20] = {"none", "blue", ""};
int main(void) { show(one); show(other); show(TABLE); }
E
gcc -O0 -s -DTABLE=one x.c -o a/out
gcc -O0 -s -DTABLE=other x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
