#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a row of a nameless table of texts repeats the next row instead of the one before"}
echo 'int puts(const char *); static const char levels[][8] = {"off", "low", ROW, "high"};
int main(int n, char **v) { puts(levels[n + 1]); }' > x.c
gcc -O2 -s '-DROW="low"' x.c -o a/out
gcc -O2 -s '-DROW="high"' x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
