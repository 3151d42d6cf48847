#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a pointer into a pool changes by as much as the linker moves the pool"}
echo 'char pool[32768] = {[64] = 1, [8256] = 2}; int one(int i) { return pool[i]; }' > p.c
echo 'char other[8192] = {7}; int two(int i) { return other[i] + 1; }' > q.c
echo 'extern char pool[]; char *cursor = pool + AT; int main(void) { __builtin_printf("%d", *cursor); }' > m.c
gcc -O2 -fno-pie -no-pie -DAT=8256 m.c p.c q.c -o a/out
gcc -O2 -fno-pie -no-pie -DAT=64 m.c q.c p.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
