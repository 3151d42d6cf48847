#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call passes another table, which begins alike and ends in zeros"}
cat > x.c <<'E'
#include <stdio.h>
void show(const int *p) { for (int i = 0; i < 4; i++) printf("%d ", p[i]); }
const int full[4] = {1, 2, 3, 4}, half[4] = {1, 2, 0, 0};
int main(void) { show(full); show(half); show(TABLE); }
E
gcc -O0 -s -DTABLE=full x.c -o a/out
gcc -O0 -s -DTABLE=half x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
