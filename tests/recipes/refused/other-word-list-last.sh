#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call passes a shorter list of words with the same first word, which is the last constant of its section"}
cat > m.c <<'E'
#include <stdio.h>
#include <string.h>
const char all[] = "red\0green\0", few[] = "red\0";
void show(const char *p) { for (; *p; p += strlen(p) + 1) puts(p); }
int main(void) { show(all); show(all + 4); show(few); show(LIST); }
E
gcc -O0 -s -DLIST=few m.c -o a/out
gcc -O0 -s -DLIST=all m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
