#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a constant array of zeros grows, and its end, which another function takes, moves along with the next constant"}
cat > a/m.c <<'E'
#include <stdio.h>
static const char name[] = "other";
static const char pad[4] = {0};
static const char more[] = "more";
const char *begin(void) { return pad; }
const char *end(void) { return pad + sizeof pad; }
int main(void) { printf("%td %s %s\n", end() - begin(), name, more); }
E
sed 's/pad\[4\]/pad[6]/' a/m.c > b/m.c
for s in a b; do (cd $s && gcc -O0 -s -fno-pie -no-pie m.c -o out); done
[ "$(a/out)" != "$(b/out)" ]
