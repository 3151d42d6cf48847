#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two entries of a pool of strings change places, which code both walks and names"}
cat > x.c <<'E'
#include <stdio.h>
#include <string.h>
#define FIELD(name) char name[sizeof #name];
#define TEXT(name) #name,
static const struct { NAMES(FIELD) char end; } pool = { NAMES(TEXT) 0 };
void list(const char *p) { for (; *p; p += strlen(p) + 1) puts(p); }
int main(void) { list((const char *)&pool); puts(pool.green); puts(pool.blue); }
E
gcc -O0 -s '-DNAMES(X)=X(red) X(green) X(blue)' x.c -o a/out
gcc -O0 -s '-DNAMES(X)=X(red) X(blue) X(green)' x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
