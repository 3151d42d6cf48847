#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two weak copies call static helpers, in sections of their own, that catch other types"}
cat > x.cc <<'E'
void g();
__attribute__((noinline)) static int attempt() { try { g(); } catch (T) { return 1; } return 0; }
__attribute__((weak)) int f() { return attempt() + 1; }
E
cat > m.cc <<'E'
#include <stdio.h>
int f(); void g() { throw 1; }
int main() { try { printf("%d", f()); } catch (...) { printf("escaped"); } }
E
clang++-19 -O2 -ffunction-sections -c -DT=int x.cc -o x.o
clang++-19 -O2 -ffunction-sections -c -DT=long x.cc -o y.o
ar rcsD a/out x.o y.o
ar rcsD b/out y.o x.o
for s in a b; do clang++-19 m.cc $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
