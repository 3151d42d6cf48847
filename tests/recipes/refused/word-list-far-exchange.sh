#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two words of one text change places, with sixteen others between them"}
cat > x.c <<'E'
#include <stdio.h>
#include <string.h>
#define FOUR(F, x) F(x##1) F(x##2) F(x##3) F(x##4)
#define WORDS(F, one, two) F(idle) F(one) FOUR(F, aa) FOUR(F, bb) FOUR(F, cc) FOUR(F, dd) F(two) F(closed)
#define FIELD(name) char name[sizeof #name];
#define TEXT(name) #name,
#define USE(name) puts(pool.name);
static const struct { WORDS(FIELD, ONE, TWO) char end; } pool = {WORDS(TEXT, ONE, TWO) 0};
__attribute__((noinline)) void walk(const char *p) { for (; *p; p += strlen(p) + 1) puts(p); }
int main(void) { walk((const char *)&pool); WORDS(USE, reading, write) }
E
gcc -O0 -s -DONE=reading -DTWO=write x.c -o a/out
gcc -O0 -s -DONE=write -DTWO=reading x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
