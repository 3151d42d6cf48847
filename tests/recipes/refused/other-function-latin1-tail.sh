#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names another nameless function of the same shape, whose literal lacks the last Latin-1 letter"}
cat > x.c <<'E'
#include <stdio.h>
void a(void) { puts("caf\351"); }
void b(void) { puts("caf"); }
int main(void) { CALL(); }
E
gcc -O0 -s -DCALL=a x.c -o a/out
gcc -O0 -s -DCALL=b x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
