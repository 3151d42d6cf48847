#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a table's entry gets another index, just before a jump table"}
echo 'const int table[64] = {[AT] = 77, 78}; int look(int i) { return table[i]; }' > t.c
echo 'int s(int i, int j) { switch (i) { case 0: return j + 1; case 1: return j * 7; case 2: return j ^ 5; case 3: return j / 3; case 4: return j << 4; case 5: return -j; } return 0; }' > s.c
echo 'int look(int), s(int, int); int main(int n, char **v) { __builtin_printf("%d %d", look(n + 39), s(n, n)); }' > m.c
gcc -O2 -s -DAT=40 m.c t.c s.c -o a/out
gcc -O2 -s -DAT=56 t.c s.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
