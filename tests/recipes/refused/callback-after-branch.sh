#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two callbacks with no unwind entry change places along with their uses"}
cat > x.c <<'E'
int inc(int x) { return x + 1; }
int dbl(int x) { return x * 9; }
E
echo 'int inc(int x) { return x + 1; }' > i.c; echo 'int dbl(int x) { return x * 9; }' > d.c
echo 'void wait(volatile int *p) { while (*p); __builtin_unreachable(); }' > w.c
echo 'int P(int); int (*volatile hook)(int); int main(int n, char **v) { hook = P; __builtin_printf("%d", hook(n)); }' > m.c
o='-Os -s -w -fno-pie -no-pie -fno-asynchronous-unwind-tables'
gcc $o -DP=inc m.c w.c i.c d.c -o a/out
gcc $o -DP=dbl m.c w.c d.c i.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
