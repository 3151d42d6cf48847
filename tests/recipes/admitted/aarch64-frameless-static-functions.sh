#!/bin/bash
# {"verdict": ["ordering"], "why": "code without unwind tables has static functions that only their own unit calls or jumps to"}
for n in 1 2 3 4 5; do
    echo "int puts(const char *);
    static __attribute__((noinline)) int leaf(int x) { return x * 1$n + 3; }
    static __attribute__((noinline)) int framed(int x) { return puts(\"unit $n\") + x * $n; }
    int one$n(int x) { return leaf(x) + leaf(x + $n); }
    int two$n(int x) { return framed(x + 2); }" > x$n.c
done
echo 'int one1(int), one2(int), one3(int), one4(int), one5(int), two1(int), two2(int), two3(int), two4(int), two5(int);
int (*const table[])(int) = {one1, one2, one3, one4, one5, two1, two2, two3, two4, two5};
int main(int n, char **v) { return table[n](n); }' > main.c
aarch64-linux-gnu-gcc -O2 -fno-asynchronous-unwind-tables -fno-unwind-tables -c x?.c main.c
aarch64-linux-gnu-gcc -s main.o x{1,2,3,4,5}.o -o a/out
aarch64-linux-gnu-gcc -s main.o x{4,1,5,3,2}.o -o b/out
