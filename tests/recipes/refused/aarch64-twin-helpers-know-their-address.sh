#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "each unit's helper hands on its own address, which adr computes"}
cat > h.h <<'X'
void note(void (*)());
__attribute__((noinline)) static void self() { note(self); }
__attribute__((noinline)) inline void announce() { self(); asm(""); }
X
for u in p q; do cat > $u.cc <<X
#include "h.h"
void (*${u}_self)() = self;
void ${u}_run() { announce(); }
X
done
cat > m.cc <<'X'
#include <stdio.h>
extern void (*p_self)(), (*q_self)(); void p_run();
void note(void (*f)()) { puts(f == p_self ? "p" : f == q_self ? "q" : "?"); }
int main() { p_run(); }
X
C="clang++-19 --target=aarch64-linux-gnu -O2 -mcmodel=tiny -fno-exceptions"
for u in m p q; do $C -c $u.cc; done
aarch64-linux-gnu-gcc m.o p.o q.o -o a/out; aarch64-linux-gnu-gcc m.o q.o p.o -o b/out
run() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$1/out"; }
[ "$(run a)" != "$(run b)" ]
