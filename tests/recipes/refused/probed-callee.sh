#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a callback whose first byte is checked for a breakpoint passes for a constant, and calls another function"}
echo 'int inc(int x) { return x + 100; }' > i.c; echo 'int dbl(int x) { return x * 9; }' > d.c
cat > x.c <<'E'
int P(int);
static int probe(int n) { return P(n) + 1; }
int (*driver(void))(int) { return *(volatile unsigned char *)probe == 0xcc ? 0 : probe; }
E
echo 'int inc(int), dbl(int), (*driver(void))(int); int main(int n, char **v) { __builtin_printf("%d %d %d", driver()(n), inc(n), dbl(n)); }' > m.c
gcc -O2 -s -fno-asynchronous-unwind-tables -DP=inc m.c x.c i.c d.c -o a/out
gcc -O2 -s -fno-asynchronous-unwind-tables -DP=dbl m.c x.c d.c i.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
