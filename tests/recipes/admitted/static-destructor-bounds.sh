#!/bin/bash
# {"verdict": ["ordering"], "why": "glibc walks the destructors from the end of their list, where two tables trade places"}
for n in 1 2; do
    echo "int f$n(int x) { return x * 1$n; } static int (*const table[])(int) = {f$n, f$n, 0, f$n};
    int (*const *get$n(void))(int) { return table; }" > x$n.c
done
echo 'int main(void) { return 0; }' > main.c
gcc -O2 -c x?.c main.c
gcc -static -s main.o x1.o x2.o -o a/out
gcc -static -s main.o x2.o x1.o -o b/out
