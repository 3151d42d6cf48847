#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function compares with the end of the last array in .data and passes it on, and that array is another"}
cat > main.c <<'E'
extern int left[4], right[4]; int check(int *);
int show(int *p) { return p[-1]; } int (*volatile hook)(int *) = show;
int main(void) { int *volatile l = left, *volatile r = right; __builtin_printf("%d %d\n", check(l + 4), check(r + 4)); }
E
cat > x.c <<'E'
extern int (*volatile hook)(int *);
#define ROW(name) name[4] = {1, 2, 3, sizeof #name}
#define DEFINE(name) int ROW(name);
DEFINE(OTHER) DEFINE(ONE)
int check(int *p) { return p == ONE + 4 ? hook(ONE + 4) : 0; }
E
clang-19 -O2 -s -fno-pie -no-pie -DONE=left -DOTHER=right main.c x.c -o a/out
clang-19 -O2 -s -fno-pie -no-pie -DONE=right -DOTHER=left main.c x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
