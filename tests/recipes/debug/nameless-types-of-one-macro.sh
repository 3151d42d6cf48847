#!/bin/bash
# {"verdict": ["semantic"], "names": ["X::a", "Y::a"], "why": "two nameless structs on one line get the same edit"}
for s in a b; do
 [ $s = a ] && T='int  ' || T=float
 cat >t.c <<E
#define BOTH typedef struct { $T a; } X; typedef struct { $T a; long other; } Y;
BOTH
X x; Y y;
int main(void) { return 0; }
E
 gcc -O2 -g t.c -o $s/out
done
