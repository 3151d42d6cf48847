#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "A relocation against a local STT_GNU_IFUNC symbol yields the resolver's result, and one against the resolver at the same address does not"}
cat > x.c <<'E'
#include <stdio.h>
static long impl(void) { return 42; }
static void *pick(void) { return impl; }
static long fast(void) __attribute__((ifunc("pick"), used));
long (*hook)(void) = (long (*)(void))TARGET;
int main(void) { puts(hook() == 42 ? "42" : "an address"); }
E
gcc -w -O2 -DTARGET=fast -c x.c -o a/out; gcc -w -O2 -DTARGET=pick -c x.c -o b/out
for s in a b; do gcc $s/out -o $s/prog; echo $s: $($s/prog); done
