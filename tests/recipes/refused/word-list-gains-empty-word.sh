#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a list of words gains an empty one, which ends it early, before a word that is also pointed to"}
cat > a/m.c <<'E'
#include <stdio.h>
#include <string.h>
#define FIRST "abc"
static const char list[] = FIRST "\0" "def\0";
__attribute__((noinline)) const char *all(void) { return list; }
__attribute__((noinline)) const char *rest(void) { return list + sizeof FIRST; }
int main(void) { for (const char *p = all(); *p; p += strlen(p) + 1) puts(p); puts(rest()); }
E
sed 's/"abc"/"abc\\0"/' a/m.c > b/m.c
for s in a b; do (cd $s && gcc -O2 -s m.c -o out); done
[ "$(a/out)" != "$(b/out)" ]
