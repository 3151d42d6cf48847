#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "three arrays of different sizes rotate, and the end of the last is the start of a named neighbour"}
cat > x.c <<'E'
#define RED int red[4] = {[3] = 3};
#define REST int mid[8] = {1}, blue[12] = {[11] = 20};
ARRAYS int next[4] = {2};
int *top(void) { return END; }
E
echo 'extern int red[], blue[]; int *top(void);
int main(void) { __builtin_printf("%d %d %d", top()[-1], red[3], blue[11]); }' > m.c
clang-19 -O2 -DARRAYS='RED REST' -DEND='blue + 12' x.c m.c -o a/out
clang-19 -O2 -DARRAYS='REST RED' -DEND='red + 4' x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
