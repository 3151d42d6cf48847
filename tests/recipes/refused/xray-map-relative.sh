#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "xray_instr_map keeps its bytes, and its self-relative entries lead to other functions"}
cat > xray.c <<'E'
#include <stdio.h>
#define X __attribute__((noinline, xray_always_instrument))
int __xray_set_handler(void (*)(int, int)); int __xray_patch_function(int);
static void h(int id, int k) { puts("hit"); }
#if A
X void f(void) { puts("f"); } X void g(void) { puts("g"); }
#else
X void g(void) { puts("g"); } X void f(void) { puts("f"); }
#endif
int main() { __xray_set_handler(h); __xray_patch_function(1); f(); g(); }
E
clang-19 -O2 -fxray-instrument xray.c -DA=1 -o a/out
clang-19 -O2 -fxray-instrument xray.c -DA=0 -o b/out
[ "$(a/out)" != "$(b/out)" ]
