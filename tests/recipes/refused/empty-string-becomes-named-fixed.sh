#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "at a fixed address, a pointer to the empty string becomes one to a named array that takes its place; the word passes for a number, and the empty string for padding"}
cat > a/m.c <<'E'
#include <stdio.h>
extern const char name[];
const char *labels[] = {name, ""};
const char name[] = "abc";
int main(int n, char **v) { for (int i = 0; i <= n; i++) puts(labels[i]); }
E
sed 's/{name, ""}/{name, name}/' a/m.c > b/m.c
for s in a b; do (cd $s && clang-19 -O2 -fno-pie -no-pie m.c -o out); done
[ "$(a/out)" != "$(b/out)" ]
