#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a pointer to the start of one array becomes the end of another, to which the variable before it points"}
echo 'int red[4] = {1, 2, 3, 4}; int one(int i) { return red[i]; }' > r.c
echo 'int blue[4] = {10, 20, 30, 40}; int two(int i) { return blue[i] + 1; }' > b.c
echo 'int green[4] = {5, 6, 7, 8}; int three(int i) { return green[i] + 2; }' > g.c
echo 'extern int red[], blue[]; int *first = red, *cursor = AT;' > p.c
echo 'extern int *first, *cursor, blue[]; int main(void) { __builtin_printf("%d %d", *first, cursor == blue); }' > m.c
gcc -O2 -s -DAT=blue m.c p.c r.c b.c g.c -o a/out
gcc -O2 -s -DAT=red+4 m.c b.c p.c r.c g.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
