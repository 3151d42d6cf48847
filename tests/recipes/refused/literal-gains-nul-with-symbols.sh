#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "with symbols, a string literal gains a NUL, and its end moves along with the next literal"}
cat > a/m.cc <<'E'
#include <stdio.h>
#define TAG "GET"
static constexpr const char *tag = TAG;
const char *begin() { return tag; }
const char *end() { return tag + sizeof TAG; }
int main() { printf("%td\n", end() - begin()); }
E
sed 's/"GET"/"GET\\0"/' a/m.cc > b/m.cc
for s in a b; do (cd $s && g++ -O0 -g m.cc -o out); done
[ "$(a/out)" != "$(b/out)" ]
