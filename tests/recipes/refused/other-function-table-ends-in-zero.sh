#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names another nameless function of the same shape, whose table ends in a zero"}
cat > x.c <<'E'
#include <stdio.h>
static const int s[] = {1, 2, 3, 4}, t[] = {1, 2, 3, 0};
void show(const int *p) { for (int i = 0; i < 4; i++) printf("%d,", p[i]); }
void a(void) { show(s); }
void b(void) { show(t); }
int main(void) { CALL(); }
E
gcc -O0 -s -DCALL=a x.c -o a/out
gcc -O0 -s -DCALL=b x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
