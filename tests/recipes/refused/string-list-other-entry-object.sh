#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a list of strings in one literal gets another entry, and both entries are also strings of their own"}
cat > x.c <<'E'
#include <stdio.h>
#include <string.h>
int main(void) {
  puts("green");
  puts("black");
  for (const char *p = LIST; *p; p += strlen(p) + 1) puts(p);
}
E
gcc -O0 -c '-DLIST="red\0green\0"' x.c -o a/out
gcc -O0 -c '-DLIST="red\0black\0"' x.c -o b/out
for s in a b; do gcc $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
