#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the base of table[year - 2000] lies below the sections of a fixed image, and two tables trade places"}
cat > main.c <<'E'
int printf(const char *, ...);
extern long red[4], blue[4];
__attribute__((noipa)) long get(long year) { return TABLE[year - 2000]; }
int main(void) { printf("%ld", get(2001)); }
E
echo 'long red[4] = {1, 2, 3, 4}; long blue[4] = {5, 6, 7, 8};' > a/tables.c
echo 'long blue[4] = {5, 6, 7, 8}; long red[4] = {1, 2, 3, 4};' > b/tables.c
gcc -O2 -fno-pie -no-pie -DTABLE=red main.c a/tables.c -o a/out
gcc -O2 -fno-pie -no-pie -DTABLE=blue main.c b/tables.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
