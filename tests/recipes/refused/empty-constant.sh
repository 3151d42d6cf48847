#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a pointer to zeros becomes one to another unit's table, which is also how a relink moves a constant of no size"}
cat > copy.c <<'E'
int printf(const char *, ...);
extern const long table[4];
static const long zeros[1];
__attribute__((noipa)) static void show(const long *from) { printf("%ld", *from); }
int main(void) { show(FROM); }
E
echo 'const long table[4] = {1, 2, 3, 4}; long entry(int i) { return table[i]; }' > table.c
gcc -O2 -s -DFROM=zeros copy.c table.c -o a/out
gcc -O2 -s -DFROM=table table.c copy.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
