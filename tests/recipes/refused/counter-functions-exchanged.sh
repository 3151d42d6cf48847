#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two functions that take their slots from __COUNTER__ change places"}
cat > x.c <<'E'
#include <stdio.h>
static int slots[4];
enum { UNUSED = __COUNTER__ };
#define SET void set(int i) { slots[__COUNTER__] = i; }
#define ADD void add(int i) { slots[__COUNTER__] += i; }
FUNCTIONS
void show(const int *p) { printf("%d %d\n", p[1], p[2]); }
int main(void) { set(1); add(2); show(slots); }
E
gcc -O0 -s '-DFUNCTIONS=SET ADD' x.c -o a/out
gcc -O0 -s '-DFUNCTIONS=ADD SET' x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
