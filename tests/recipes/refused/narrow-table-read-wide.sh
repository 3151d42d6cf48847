#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a base stands for another table of just the width that is read, and the two units are linked in the other order"}
for name in red blue; do echo "long ${name}[2] = {${#name}, 1}; long get_$name(void) { return ${name}[1] + ${#name}; }" > $name.c; done
echo 'long before[8] = {1}; extern long NAME[2]; __attribute__((noipa)) long f(long c) { return NAME[c - 8]; }
int main(int n, char **v) { __builtin_printf("%ld %ld", f(n + 7), before[n]); }' > m.c
gcc -O2 -fno-pie -no-pie -DNAME=red m.c red.c blue.c -o a/out
gcc -O2 -fno-pie -no-pie -DNAME=blue m.c blue.c red.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
