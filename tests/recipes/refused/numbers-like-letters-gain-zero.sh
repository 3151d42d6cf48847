#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a table of numbers that reads as a wide string gains a zero, and the end that a cursor is compared with moves along"}
cat > a/m.c <<'E'
#include <stdio.h>
static const char name[] = "other";
static const int levels[] = {80, 70, 90, 0};
const int *cursor = levels;
__attribute__((noinline)) int next(void) { return cursor == levels + sizeof levels / sizeof *levels ? -1 : *cursor++; }
int main(int n, char **v) { for (int it; (it = next()) >= 0;) printf("%d\n", it); puts(name + n); }
E
sed 's/90, 0}/90, 0, 0}/' a/m.c > b/m.c
for s in a b; do (cd $s && gcc -O2 -s m.c -o out); done
[ "$(a/out)" != "$(b/out)" ]
