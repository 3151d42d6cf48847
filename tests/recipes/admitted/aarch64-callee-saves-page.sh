#!/bin/bash
# {"verdict": ["ordering"], "why": "a short function without a frame pointer saves and restores the register in which its caller keeps a page"}
echo 'int puts(const char *);
int thrice(const char *a, const char *b, const char *c) { int x = puts(a), y = puts(b); return x + y + puts(c); }' > x.c
echo 'int thrice(const char *, const char *, const char *); static int total;
int get(const char *a) { if (!total) total = thrice(a, a, a); return total; }' > y.c
echo 'long pad[3]; long other(int n) { return pad[n]++; }' > z.c
echo 'int get(const char *); int main(int n, char **v) { return get(*v); }' > main.c
aarch64-linux-gnu-gcc -O2 -fomit-frame-pointer -fno-section-anchors -c x.c y.c z.c main.c
aarch64-linux-gnu-gcc main.o x.o y.o z.o -o a/out
aarch64-linux-gnu-gcc z.o main.o y.o x.o -o b/out
