#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the empty array that marks the end of a list comes before its entry"}
echo 'typedef void (*hook)(void); hook hooks_begin[0] __attribute__((section("hooks"), used));' > begin.c
echo 'typedef void (*hook)(void); hook hooks_end[0] __attribute__((section("hooks"), used));' > end.c
cat > entry.c <<'E'
#include <stdio.h>
static void hello(void) { puts("hello"); }
void (*hello_hook)(void) __attribute__((section("hooks"), used)) = hello;
E
cat > main.c <<'E'
#include <stdio.h>
typedef void (*hook)(void); extern hook hooks_begin[], hooks_end[];
int main(void) { hook *volatile e = hooks_end; for (hook *p = hooks_begin; p < e; p++) (*p)(); puts("done"); }
E
gcc -O2 -c begin.c end.c entry.c main.c
ar rcD a/out begin.o entry.o end.o
ar rcD b/out begin.o end.o entry.o
for s in a b; do gcc main.o -Wl,--whole-archive $s/out -Wl,--no-whole-archive -o $s/prog; done
[ "$(a/prog)" != "$(b/prog)" ]
