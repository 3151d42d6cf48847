#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names another nameless function of the same shape, whose literal ends in another shared tail with a Latin-1 letter"}
cat > x.c <<'E'
#include <stdio.h>
void first(void) { puts("Farbe: gr\374n"); }
void names(void) { puts("gr\374n"); puts("wei\337"); }
void last(void) { puts("Farbe: wei\337"); }
int main(void) { names(); CALL(); }
E
clang-19 -O0 -s -DCALL=first x.c -o a/out
clang-19 -O0 -s -DCALL=last x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
