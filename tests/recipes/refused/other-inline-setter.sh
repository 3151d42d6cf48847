#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names the other of two static inline setters, of which only the used one is emitted, across a third function"}
cat > x.c <<'E'
#include <stdio.h>
static __thread struct point { int w, x, y, z; } v;
static inline void set_x(int i) { v.x = i; }
void show(const struct point *p) { printf("%d %d\n", p->x, p->y); }
static inline void set_y(int i) { v.y = i; }
int main(void) { CALL(1); show(&v); }
E
gcc -O0 -s -DCALL=set_x x.c -o a/out
gcc -O0 -s -DCALL=set_y x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
