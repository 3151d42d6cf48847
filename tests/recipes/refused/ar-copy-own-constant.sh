#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Each copy of a weak function returns the constant of its own member, which only an assumption takes for one.", "flags": ["--strict"]}
cat > u.c <<'E'
static const struct config { int size, depth; } fallback = {64, 2};
__attribute__((weak)) const struct config *config(void) { return &fallback; }
int NAME(void) { return config() == &fallback; }
E
for n in one two; do gcc -O2 -ffunction-sections -DNAME=$n -c u.c -o $n.o; done
ar rcsD a/out one.o two.o
ar rcsD b/out two.o one.o
echo 'int one(void), two(void); int main(void) { __builtin_printf("%d %d", one(), two()); }' > m.c
for s in a b; do gcc m.c $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
