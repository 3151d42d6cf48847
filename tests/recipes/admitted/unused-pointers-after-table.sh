#!/bin/bash
# {"verdict": ["ordering"], "why": "a table of pointers has another unused one glued to its end on each side"}
echo 'static int f(int x) { return x * 11; } int (*const first[])(int) = {f};' > x1.c
echo 'const char *const second[] = {"a name", "another", "a third", "the last"};' > x2.c
for n in 1 2 3; do
    echo "static const char *const names[] = {\"one$n\", \"two$n\"}; const char *name$n(int x) { return names[x & 1] + $n; }" > y$n.c
done
echo 'static int up(int x) { return x + 1; } static int down(int x) { return x - 1; }
static int (*const table[])(int) = {up, down};
int main(int n, char **v) { return table[n & 1](n); }' > main.c
gcc -O2 -c x?.c y?.c main.c
gcc -s y1.o main.o x1.o y2.o x2.o y3.o -o a/out
gcc -s y2.o y1.o x1.o y3.o main.o x2.o -o b/out
