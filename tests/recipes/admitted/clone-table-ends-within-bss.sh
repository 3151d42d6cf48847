#!/bin/bash
# {"verdict": ["ordering"], "why": "the end of .data, rounded up to a word, lies within .bss on one side"}
echo 'int small = 1; int one(void) { return small++; }' > x.c
echo 'long large = 2; int two(void) { return large++; }' > y.c
echo 'int p; int three(void) { return ++p * 3; }' > p.c
echo 'int q; int four(void) { return ++q * 5; }' > q.c
echo 'int main(void) { return 0; }' > main.c
gcc -O2 -s -rdynamic main.c y.c x.c p.c q.c -o a/out
gcc -O2 -s -rdynamic main.c q.c p.c x.c y.c -o b/out
