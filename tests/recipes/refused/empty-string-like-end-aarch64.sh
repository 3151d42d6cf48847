#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call passes the empty string instead of a named array; both follow one constant, and pass for its end"}
cat > a/m.c <<'E'
#include <stdio.h>
const char name[] = "default";
__attribute__((noinline)) void show(const char *s) { puts(s); }
__attribute__((noinline)) void f(void) { show(name); }
__attribute__((noinline)) void g(void) { show(name); }
int main(void) { f(); g(); }
E
sed 's/g(void) { show(name)/g(void) { show("")/' a/m.c > b/m.c
for s in a b; do (cd $s && aarch64-linux-gnu-gcc -Os m.c -o out); done
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
