#!/bin/bash
# {"verdict": ["semantic"], "names": ["constant used by f"], "most": 2, "why": "an entry changes in a switch's table, whose start is also the end of the constant before it"}
for s in a b; do
 [ $s = a ] && N=3 || N=4
 cat >t.c <<X
int f(int x) { switch (x) { case 0: return 17; case 1: return $N; case 2: return 99; case 3: return 41; case 4: return 8; } return 0; }
int g(int x) { return x + $N; }
int main(int c, char **v) { return f(c); }
X
 clang-19 -O2 -g -fno-inline t.c -o $s/out
done
