#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two words of one literal change places, which code both walks and names by offset, and no function moves"}
cat > x.c <<'E'
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#define FIELD(name) char name[sizeof #name];
#define TEXT(name) #name "\0"
#define NAME(name) (names + offsetof(struct offsets, name))
struct offsets { LIST(FIELD) };
static const char *const names = LIST(TEXT);
__attribute__((noinline, weak)) void walk(const char *p) { for (; *p; p += strlen(p) + 1) puts(p); }
int main(void) { walk(names); puts(NAME(green)); puts(NAME(blue)); puts(NAME(black)); }
E
gcc -O2 -c '-DLIST(F)=F(red) F(green) F(blue) F(black)' x.c -o a/out
gcc -O2 -c '-DLIST(F)=F(red) F(blue) F(green) F(black)' x.c -o b/out
gcc a/out -o one && gcc b/out -o other && [ "$(./one)" != "$(./other)" ]
