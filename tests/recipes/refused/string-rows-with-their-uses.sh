#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two rows of a table of strings are exchanged, along with the uses that name them"}
cat > x.c <<'E'
int puts(const char *);
static const char rows[3][8] = {"first", [P] = "second", [3 - P] = "third"};
__attribute__((noipa)) void show(const char (*table)[8], int i) { puts(table[i]); }
int main(int n, char **v) { puts(rows[P]); puts(rows[3 - P]); show(rows, n); }
E
gcc -O2 -s -DP=1 x.c -o a/out
gcc -O2 -s -DP=2 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
