#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an array that a range-for walks gains an element"}
cat > x.cc <<'E'
#include <cstdio>
static const int table[SIZE] = {1, 2, 3, 4};
void show(int x) { printf("%d,", x); }
int main() { for (int x : table) show(x); }
E
g++ -O0 -s -DSIZE=40 x.cc -o a/out
g++ -O0 -s -DSIZE=41 x.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
