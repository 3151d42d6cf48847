#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a tail call leads to another function, which follows the caller's cold part on each side, with a new link order"}
cat > x.c <<'E'
volatile int in = 2;
__attribute__((cold, noinline)) void warn(void) { in = 0; }
int P(void);
int pick(void) { if (in == 7) { warn(); in++; return in * 3; } return P(); }
E
for name in red blue; do echo "__attribute__((cold)) int $name(void) { return ${#name}; }" > $name.c; done
echo 'int pick(void); int main(void) { __builtin_printf("%d", pick()); }' > main.c
for n in {1..6}; do echo "int plain$n(int i) { return i * $n + 77; }" > y$n.c; done
gcc -O2 -DP=red main.c x.c red.c blue.c y{1..6}.c -o a/out
gcc -O2 -DP=blue y{6..1}.c main.c x.c blue.c red.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
