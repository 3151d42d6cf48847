#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "with symbols, a call passes a literal of fewer words with the same first word, which is the last constant of its section"}
cat > m.c <<'E'
#include <stdio.h>
#include <string.h>
#define ALL "red\0green\0"
#define FEW "red\0"
void show(const char *p) { for (; *p; p += strlen(p) + 1) puts(p); }
int main(void) { show(ALL); show(&ALL[4]); show(FEW); show(LIST); }
E
gcc -O0 -g -DLIST=FEW m.c -o a/out
gcc -O0 -g -DLIST=ALL m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
