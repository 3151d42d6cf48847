#!/bin/bash
# {"verdict": ["semantic"], "names": ["In::a", "struct Out"], "why": "a struct becomes packed, and a member of one within it gets another type of the same size"}
for s in a b; do
 if [ $s = a ]; then T='int  ' P=; else T=float P='__attribute__((packed))'; fi
 cat >t.c <<X
struct In { $T a; };
struct Out { char c; struct In in; int z; } $P;
struct Out *p;
int main(void) { return 0; }
X
 gcc -O2 -g t.c -o $s/out
done
