#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names the other of two static inline functions, whose list of pointers is shorter, and only the used one is emitted"}
cat > x.c <<'E'
#include <stdio.h>
static char *s[] = {"aa", "bb", 0}, *u[] = {"x", 0}, *t[] = {"aa", 0};
void show(char **p) { while (*p) puts(*p++); }
static inline void a(void) { show(s); }
void between(void) { show(u); puts(""); }
static inline void b(void) { show(t); }
int main(void) { CALL(); between(); }
E
gcc -O0 -s -DCALL=a x.c -o a/out
gcc -O0 -s -DCALL=b x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
