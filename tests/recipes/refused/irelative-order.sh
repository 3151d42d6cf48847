#!/bin/bash
# {"verdict": ["semantic", "unknown"], "flags": ["--strict"], "program": "differs", "why": "The loader calls IFUNC resolvers in the order of the IRELATIVE relocations, and one depends on the other"}
cat > r.c <<'E'
#include <stdio.h>
int ready; static int slow(void) { return 1; } static int fast(void) { return 2; }
#if PART == 1
static void *pick_f(void) { extern int probed; probed = 1; return fast; }
int f(void) __attribute__((ifunc("pick_f"))); int (*pf)(void) = f;
#else
static void *pick_g(void) { extern int probed; return probed ? fast : slow; }
int g(void) __attribute__((ifunc("pick_g"))); int (*pg)(void) = g;
#endif
E
sed -i 's/int ready; //' r.c
printf '#include <stdio.h>\nint probed; extern int (*pf)(void), (*pg)(void); int main(void) { printf("%%d %%d\\n", pf(), pg()); }\n' > m.c
gcc -O2 -c -DPART=1 r.c -o f.o; gcc -O2 -c -DPART=2 r.c -o g.o; gcc -O2 -c m.c
gcc m.o f.o g.o -o a/out; gcc m.o g.o f.o -o b/out
for s in a b; do echo $s: $($s/out); done
