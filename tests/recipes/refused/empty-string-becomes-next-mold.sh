#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "at a fixed address, the empty string gives way to the string that mold put after it; the word passes for a number, and the empty string for padding"}
cat > a/m.c <<'E'
#include <stdio.h>
const char *labels[] = {"", "abc"};
int main(int n, char **v) { for (int i = 0; i <= n; i++) puts(labels[i]); }
E
sed 's/{"", "abc"}/{"abc", "abc"}/' a/m.c > b/m.c
for s in a b; do (cd $s && gcc -O2 -fno-pie -no-pie -fuse-ld=mold m.c -o out); done
[ "$(a/out)" != "$(b/out)" ]
