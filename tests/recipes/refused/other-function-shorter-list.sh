#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names another nameless function of the same shape, whose list of pointers is shorter"}
cat > x.c <<'E'
#include <stdio.h>
static const char *const s[] = {"aa", "bb", 0}, *const t[] = {"aa", 0};
void show(const char *const *p) { while (*p) puts(*p++); }
void a(void) { show(s); }
void b(void) { show(t); }
int main(void) { CALL(); }
E
gcc -O0 -s -DCALL=a x.c -o a/out
gcc -O0 -s -DCALL=b x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
