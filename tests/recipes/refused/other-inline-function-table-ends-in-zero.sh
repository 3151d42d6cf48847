#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names the other of two static inline functions, whose table ends in a zero, and only the used one is emitted"}
cat > x.c <<'E'
#include <stdio.h>
static int s[] = {1, 2, 3, 4}, u[] = {9, 8, 7, 6}, t[] = {1, 2, 3, 0};
void show(const int *p) { for (int i = 0; i < 4; i++) printf("%d,", p[i]); }
static inline void a(void) { show(s); }
void between(void) { show(u); puts(""); }
static inline void b(void) { show(t); }
int main(void) { CALL(); between(); }
E
gcc -O0 -s -DCALL=a x.c -o a/out
gcc -O0 -s -DCALL=b x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
