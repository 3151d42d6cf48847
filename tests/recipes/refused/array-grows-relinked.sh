#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an array gains a zero and its end pointer moves, with a new link order"}
cat > x.c <<'E'
void show(const int *, const int *);
int table[SIZE] = {7, 8};
void run(void) { show(table, table + SIZE); }
E
cat > m.c <<'E'
#include <stdio.h>
void run(void);
void show(const int *p, const int *end) { while (p < end) printf("%d ", *p++); }
int main(void) { run(); }
E
gcc -O0 -s -DSIZE=2 x.c m.c -o a/out
gcc -O0 -s -DSIZE=3 m.c x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
