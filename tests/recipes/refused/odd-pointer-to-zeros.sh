#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a pointer in data leads to the start of another struct of zeros, which the new link order put at the same odd address"}
echo 'struct flags { char on, level; }; extern struct flags left, right;' > h.h
cat > x.c <<'E'
#include "h.h"
struct flags *current = &ONE;
void set_left(int), set_right(int);
int main(int n, char **v) { set_left(n); set_right(n); __builtin_printf("%d\n", current->level); }
E
echo 'struct flags left; void set_left(int n) { left.level = n; }' | cat h.h - > l.c
echo 'struct flags right; void set_right(int n) { right.level += 2 * n; }' | cat h.h - > r.c
gcc -O2 -fno-pie -no-pie -s -DONE=left x.c l.c r.c -o a/out
gcc -O2 -fno-pie -no-pie -s -DONE=right x.c r.c l.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
