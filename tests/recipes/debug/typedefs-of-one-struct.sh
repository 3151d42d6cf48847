#!/bin/bash
# {"verdict": ["semantic"], "most": 1, "why": "a nameless struct changes, and each unit keeps another of its typedefs"}
echo 'typedef struct { TYPE x; int y; } Point, *Pointer;' > point.h
echo 'int one(Point *p) { return p->y; }' > 1.c
echo 'int other(Pointer p) { return p->y; } int main(void) { return 0; }' > 2.c
gcc -g -include point.h -DTYPE=int 1.c 2.c -o a/out
gcc -g -include point.h -DTYPE=unsigned 1.c 2.c -o b/out
