#!/bin/bash
# {"verdict": ["ordering"], "why": "glibc walks the destructors from the end of their list, where two tables trade places"}
for n in 1 2; do
    echo "int f$n(int x) { return x * 1$n; } int (*const table${n}[])(int) = {f$n, f$n, 0, f$n};" > x$n.c
done
echo 'extern int (*const table1[])(int), (*const table2[])(int);
int main(int n, char **v) { return table1[n & 3](n) + table2[n & 3](n); }' > main.c
gcc -O2 -c x?.c main.c
gcc -static main.o x1.o x2.o -o a/out
gcc -static main.o x2.o x1.o -o b/out
