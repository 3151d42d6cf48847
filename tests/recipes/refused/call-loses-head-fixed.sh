#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "at a fixed address, a call's string loses its head and becomes the one that shared its tail; the operand passes for a number, and the head for a spare string"}
cat > a/m.c <<'E'
#include <stdio.h>
void down(void) { puts("disconnected"); }
void up(void) { puts("connected"); }
int main(void) { down(); up(); }
E
sed 's/"disconnected"/"connected"/' a/m.c > b/m.c
for s in a b; do (cd $s && gcc -O2 -fno-pie -no-pie m.c -o out); done
[ "$(a/out)" != "$(b/out)" ]
