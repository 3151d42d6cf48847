#!/bin/bash
# A unit whose static variables clang merges and reaches in outlined code, and a program that prints them.
cat > x.c <<'E'
static int total = 1, red = 3, blue = 20;
int note(int), mix(int, int, int, int);
#define F(n, k) int n(int x) { total += x; note(k); mix(P++, Q++, 2, 3); return total * k; }
F(f, 1) F(g, 2) F(h, 3) F(i, 4) F(j, 5)
E
echo 'int f(int); int note(int x) { return x; } int mix(int a, int b, int c, int d) { return __builtin_printf("%d %d", a, b); }
int main(void) { f(1); }' > m.c
