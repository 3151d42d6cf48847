#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two full rows of a table of strings are exchanged along with their uses, in a new link order"}
cat > x.c <<'E'
int puts(const char *);
static const char rows[4][5] = {"adcs", [P] = "adds", [3 - P] = "ands", [3] = "bics"};
__attribute__((noipa)) void show(const char (*table)[5], int i) { puts(table[i]); }
int main(int n, char **v) { puts(rows[P]); puts(rows[3 - P]); puts(rows[3]); show(rows, n); }
E
echo 'const char *one(void) { return "odd length"; } int two(int i) { return 3 * i; } int three(int i) { return i - 5; }' > y.c
gcc -O1 -s -DP=1 x.c y.c -o a/out
gcc -O1 -s -DP=2 y.c x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
