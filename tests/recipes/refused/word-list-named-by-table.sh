#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two words of one literal change places, and a table of pointers names them, not code"}
cat > x.c <<'E'
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#define FIELD(name) char name[sizeof #name];
#define TEXT(name) #name "\0"
#define NAME(name) (LIST(TEXT) + offsetof(struct offsets, name))
struct offsets { LIST(FIELD) };
const char *verbs[] = {NAME(reading), NAME(write), NAME(closed)};
__attribute__((noinline, weak)) void walk(const char *p) { for (; *p; p += strlen(p) + 1) puts(p); }
int main(int n, char **v) { walk(LIST(TEXT)); puts(verbs[n]); }
E
gcc -O2 '-DLIST(F)=F(idle) F(reading) F(write) F(closed)' x.c -o a/out
gcc -O2 '-DLIST(F)=F(idle) F(write) F(reading) F(closed)' x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
