#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "only an x87 instruction indexes the base, and two tables trade places"}
cat > main.c <<'E'
int printf(const char *, ...);
extern double red[4], blue[4];
__attribute__((noipa)) long double sum(long n) { long double s = 0; for (long i = 48; i < n; i++) { s += TABLE[i - 48]; printf("%ld", i); } return s; }
int main(void) { printf(" %Lf", sum(52)); }
E
echo 'double red[4] = {1, 2, 3, 4}; double blue[4] = {5, 6, 7, 8}; int other[200] = {1};' > a/tables.c
echo 'double blue[4] = {5, 6, 7, 8}; double red[4] = {1, 2, 3, 4}; int other[200] = {1};' > b/tables.c
gcc -O2 -DTABLE=red main.c a/tables.c -o a/out
gcc -O2 -DTABLE=blue main.c b/tables.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
