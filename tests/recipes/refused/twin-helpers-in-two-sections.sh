#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "one unit's helper lies in a section that the program makes inaccessible"}
cat > h.h <<'X'
__attribute__((noinline)) PLACE static int scale(int x) { return x * 7 + 1; }
__attribute__((noinline)) inline int convert(int x) { return scale(x) + 2; }
X
cat > p.cc <<'X'
#define PLACE
#include "h.h"
int p_run(int x) { return convert(x) + scale(x + 3); }
X
cat > q.cc <<'X'
#define PLACE __attribute__((section("boot")))
#include "h.h"
int q_run(int x) { return convert(x) - scale(x + 5); }
X
cat > m.cc <<'X'
#include <stdio.h>
#include <sys/mman.h>
extern char __start_boot[]; int p_run(int);
asm(".pushsection boot,\"ax\"\n.balign 4096\n.popsection");
int main(int n, char **) { mprotect(__start_boot, 4096, PROT_NONE); printf("%d\n", p_run(n)); }
X
printf '.section after,"ax"\n.balign 4096\nret\n.section .note.GNU-stack,""\n' > z.s
g++ -O2 -c m.cc p.cc q.cc z.s
g++ m.o p.o q.o z.o -o a/out; g++ m.o q.o p.o z.o -o b/out
run() { "$1/out" 2> /dev/null || echo "status $?"; }
[ "$(run a)" != "$(run b)" ]
