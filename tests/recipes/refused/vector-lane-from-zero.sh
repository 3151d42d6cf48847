#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the last field of a vector constant goes from zero to a value that gcc shares with a scalar constant"}
cat > x.c <<'E'
struct colour { float r, g, b, a; };
__attribute__((noipa)) void init(struct colour *p) { *p = (struct colour){.2f, .4f, .6f, ALPHA}; }
__attribute__((noipa)) float fade(float x) { return x * .9f; }
int main(void) { struct colour c; init(&c); __builtin_printf("%g %g", c.a, fade(1)); }
E
gcc -O2 -DALPHA=0 x.c -o a/out
gcc -O2 -DALPHA=.9f x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
