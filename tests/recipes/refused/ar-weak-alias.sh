#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two members offer the same weak variables, but in one of them the two names are aliases"}
echo '__attribute__((weak)) _Thread_local volatile int level; extern _Thread_local volatile int verbosity __attribute__((weak, alias("level")));' > x.c
echo '__attribute__((weak)) _Thread_local volatile int level, verbosity;' > y.c
echo 'extern _Thread_local volatile int level, verbosity; int main(void) { level = 5; __builtin_printf("%d", verbosity); }' > m.c
gcc -O2 -fdata-sections -c x.c y.c
ar rcsD a/out x.o y.o
ar rcsD b/out y.o x.o
for s in a b; do gcc m.c $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
