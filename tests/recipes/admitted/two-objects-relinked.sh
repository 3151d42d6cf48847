#!/bin/bash
# {"verdict": ["ordering"], "why": "the same two objects, linked in another order"}
echo 'static int count = 3; int next(void) { return count++; }' > one.c
echo 'int next(void), puts(const char *); int main(void) { return puts("start") + next(); }' > two.c
gcc -O2 -c one.c two.c
gcc one.o two.o -o a/out
gcc two.o one.o -o b/out
