#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two weak copies catch other types"}
cat > x.cc <<'E'
#if V
typedef long T;
#else
typedef int T;
#endif
void g(); __attribute__((weak)) int f() { try { g(); } catch (T) { return 1; } return 0; }
E
cat > m.cc <<'E'
#include <stdio.h>
int f(); void g() { throw 1; }
int main() { try { printf("%d", f()); } catch (...) { printf("escaped"); } }
E
clang++-19 -O2 -c -DV=0 x.cc -o x.o
clang++-19 -O2 -c -DV=1 x.cc -o y.o
ar rcsD a/out x.o y.o
ar rcsD b/out y.o x.o
for s in a b; do clang++-19 m.cc $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
