#!/bin/bash
# {"verdict": ["ordering"], "why": "two members with one inline function change places, and both make the stack executable"}
for n in 1 2; do echo "inline int shared(int x) { return x + 1; } int f$n(int x) { return shared(x) * $n; }" > u$n.cc; done
g++ -Wa,--execstack -c u1.cc u2.cc
ar rcD a/out u1.o u2.o
ar rcD b/out u2.o u1.o
