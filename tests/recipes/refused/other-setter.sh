#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names the nameless setter of another field"}
cat > x.c <<'E'
#include <stdio.h>
static struct point { int w, x, y, z; } v;
void set_x(int i) { v.x = i; }
void set_y(int i) { v.y = i; }
void show(const struct point *p) { printf("%d %d\n", p->x, p->y); }
int main(void) { CALL(1); show(&v); }
E
gcc -O0 -s -DCALL=set_x x.c -o a/out
gcc -O0 -s -DCALL=set_y x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
