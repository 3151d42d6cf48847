#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "one 16-byte load copies a string whose tail the linker shares with another word"}
cat > tail.c <<'E'
#include <stdio.h>
#include <string.h>
__attribute__((noinline)) void label(char *to) { strcpy(to, A ? "the colour: red" : "the colour: tan"); }
int main(void) { char s[16]; label(s); puts(s); puts("red"); puts("tan"); }
E
clang-19 -O2 tail.c -DA=1 -o a/out
clang-19 -O2 tail.c -DA=0 -o b/out
[ "$(a/out)" != "$(b/out)" ]
