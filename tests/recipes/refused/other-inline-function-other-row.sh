#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names the other of two static inline functions, which passes another row of an array, and only the used one is emitted"}
cat > x.c <<'E'
#include <stdio.h>
static int v[4][8];
void set(int *p) { *p = 5; }
static inline void a(void) { set(v[1]); }
void show(int (*p)[8]) { printf("%d %d\n", p[1][0], p[2][0]); }
static inline void b(void) { set(v[2]); }
int main(void) { CALL(); show(v); }
E
gcc -O0 -s -DCALL=a x.c -o a/out
gcc -O0 -s -DCALL=b x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
