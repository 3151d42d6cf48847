#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a Latin-1 string loses its last word, which is also a string of its own"}
echo 'int puts(const char *); int main(void) { puts("noir"); puts(TEXT); }' > x.c
gcc -O0 -c '-DTEXT="caf\351 noir"' x.c -o a/out
gcc -O0 -c '-DTEXT="caf\351 "' x.c -o b/out
for s in a b; do gcc $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
