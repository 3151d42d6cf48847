#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two later entries of two bytes change places in a nameless table, along with a new link order"}
for n in 1 2 3 4 5; do echo "int f$n(int x) { return x * ${n}7 ^ $n; }" > f$n.c; done
echo "int run(int), f1(int), f2(int), f3(int), f4(int), f5(int);
int main(int n, char **v) { __builtin_printf(\"%d\", run(n) + f1(n) + f2(n) + f3(n) + f4(n) + f5(n)); }" > main.c
echo 'const short spare = 0x405;' >> f3.c
echo 'const short table[] = {1, ONE, OTHER, 0x703}; int run(int n) { return table[n]; }' > x.c
gcc -O2 -s -DONE=0x301 -DOTHER=0x502 main.c x.c f1.c f2.c f3.c f4.c f5.c -o a/out
gcc -O2 -s -DONE=0x502 -DOTHER=0x301 main.c f5.c f4.c f3.c f2.c f1.c x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
