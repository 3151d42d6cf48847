#!/bin/bash
# {"verdict": ["semantic"], "names": [" *\n\nsemantic  member state::a"], "why": "two structs with one name, on one line of two files with one name, get the same edit"}
mkdir -p net disk
for s in a b; do
 [ $s = a ] && T='int   *' || T='float *'
 echo "struct state { $T a; long port; }; struct state net;" >net/util.c
 echo "struct state { $T a; char path[9]; }; struct state disk;" >disk/util.c
 echo 'int main(void) { return 0; }' >m.c
 gcc -O2 -g m.c net/util.c disk/util.c -o $s/out
done
