#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two later pointers of a nameless table change places, along with a new link order"}
for n in 1 2 3 4 5; do echo "int f$n(int x) { return x * ${n}7 ^ $n; }" > f$n.c; done
echo "int run(int), f1(int), f2(int), f3(int), f4(int), f5(int);
int main(int n, char **v) { __builtin_printf(\"%d\", run(n) + f1(n) + f2(n) + f3(n) + f4(n) + f5(n)); }" > main.c
echo 'int f1(int), f2(int), f3(int); int (*const table[])(int) = {f1, ONE, OTHER}; int run(int n) { return table[n](10); }' > x.c
gcc -O2 -s -DONE=f2 -DOTHER=f3 main.c x.c f1.c f2.c f3.c f4.c f5.c -o a/out
gcc -O2 -s -DONE=f3 -DOTHER=f2 main.c f5.c f4.c f3.c f2.c f1.c x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
