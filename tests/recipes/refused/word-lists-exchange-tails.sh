#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two lists of words between NULs exchange their last words"}
cat > x.c <<'E'
#include <stdio.h>
#include <string.h>
void show(const char *p) { for (; *p; p += strlen(p) + 1) puts(p); }
int main(void) { show("red\0" ONE "\0"); show("tan\0" OTHER "\0"); }
E
clang-19 -O0 '-DONE="green"' '-DOTHER="blue"' x.c -o a/out
clang-19 -O0 '-DONE="blue"' '-DOTHER="green"' x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
