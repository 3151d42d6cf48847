#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the base of table[delta + 128] lies past the end of a fixed image, and two tables trade places"}
cat > main.c <<'E'
int printf(const char *, ...);
extern int red[4], blue[4];
__attribute__((noipa)) int get(long delta) { return TABLE[delta + 128]; }
int main(void) { printf("%d", get(-127)); }
E
echo 'int red[4] = {1, 2, 3, 4}; int blue[4] = {5, 6, 7, 8};' > a/tables.c
echo 'int blue[4] = {5, 6, 7, 8}; int red[4] = {1, 2, 3, 4};' > b/tables.c
gcc -O2 -fno-pie -no-pie -DTABLE=red main.c a/tables.c -o a/out
gcc -O2 -fno-pie -no-pie -DTABLE=blue main.c b/tables.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
