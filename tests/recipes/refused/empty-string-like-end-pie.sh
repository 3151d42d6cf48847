#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "in a PIE, a pointer to the empty string becomes one to a named array; both follow one constant, and pass for its end"}
cat > a/m.c <<'E'
#include <stdio.h>
extern const char name[];
const char *labels[] = {name, ""};
const char name[] = "abc";
int main(int n, char **v) { for (int i = 0; i <= n; i++) puts(labels[i]); }
E
sed 's/{name, ""}/{name, name}/' a/m.c > b/m.c
for s in a b; do (cd $s && clang-19 -O2 m.c -o out); done
[ "$(a/out)" != "$(b/out)" ]
