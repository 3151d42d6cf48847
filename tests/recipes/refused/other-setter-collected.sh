#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names the setter of another field, and the linker drops the unused one, which lay across a third function"}
cat > x.c <<'E'
#include <stdio.h>
static struct point { int w, x, y, z; } v;
void set_x(int i) { v.x = i; }
void show(const struct point *p) { printf("%d %d\n", p->x, p->y); }
void set_y(int i) { v.y = i; }
int main(void) { CALL(1); show(&v); }
E
gcc -O0 -s -ffunction-sections -Wl,--gc-sections -DCALL=set_x x.c -o a/out
gcc -O0 -s -ffunction-sections -Wl,--gc-sections -DCALL=set_y x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
