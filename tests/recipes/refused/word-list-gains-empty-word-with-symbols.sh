#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "with symbols, a literal list of words gains an empty one, which ends it early, before a word that is also pointed to"}
cat > a/m.cc <<'E'
#include <stdio.h>
#include <string.h>
#define FIRST "abc"
static constexpr const char *list = FIRST "\0" "def\0";
__attribute__((noinline)) const char *all() { return list; }
__attribute__((noinline)) const char *rest() { return list + sizeof FIRST; }
int main() { for (const char *p = all(); *p; p += strlen(p) + 1) puts(p); puts(rest()); }
E
sed 's/"abc"/"abc\\0"/' a/m.cc > b/m.cc
for s in a b; do (cd $s && g++ -O2 m.cc -o out); done
[ "$(a/out)" != "$(b/out)" ]
