#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two entries of a list macro change places, and with them two fields and their setters"}
cat > x.c <<'E'
#include <stdio.h>
#define FIELD(name, step) int name;
#define ADDER(name, step) void add_##name(int i) { v.name = i + step; }
static struct { LIST(FIELD) } v;
LIST(ADDER)
int main(void) { add_w(1); add_x(1); add_y(1); add_z(1); fwrite(&v, sizeof v, 1, stdout); }
E
gcc -O2 -fno-inline -s '-DLIST(F)=F(w, 64) F(x, 65) F(y, 66) F(z, 67)' x.c -o a/out
gcc -O2 -fno-inline -s '-DLIST(F)=F(w, 64) F(y, 66) F(x, 65) F(z, 67)' x.c -o b/out
[ "$(a/out | od -c)" != "$(b/out | od -c)" ]
