#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "an edit calls an equal function that has no entry in the table of fixups"}
cat > safe.c <<'X'
int safe_read(int *p) { int v = -1;
  __asm__ volatile("1: movl (%1), %0\n2:\n.pushsection ex_table,\"a\"\n.balign 4\n.long 1b-., 2b-.\n.popsection" : "+r"(v) : "r"(p) : "memory"); return v; }
X
cat > plain.c <<'X'
int plain_read(int *p) { int v = -1; __asm__ volatile("movl (%1), %0" : "+r"(v) : "r"(p) : "memory"); return v; }
X
cat > m.c <<'X'
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <unistd.h>
extern const int __start_ex_table[], __stop_ex_table[];
int safe_read(int *), plain_read(int *);
static void fix(int s, siginfo_t *i, void *c) { greg_t *pc = &((ucontext_t *)c)->uc_mcontext.gregs[REG_RIP];
  for (const int *e = __start_ex_table; e < __stop_ex_table; e += 2) if (*pc == (greg_t)e + e[0]) { *pc = (greg_t)(e + 1) + e[1]; return; }
  _exit(3); }
int both(int *p) { return safe_read(p) * plain_read(p + 1); }
int main(void) { sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = fix, .sa_flags = SA_SIGINFO}, 0); printf("%d", USE(0)); }
X
for n in 1 2 3 4; do echo "int filler$n(int x) { return x * $n + 7; }" > "filler$n.c"; done
gcc -O2 -s -DUSE=safe_read m.c safe.c filler{1,2,3,4}.c plain.c -o a/out
gcc -O2 -s -DUSE=plain_read m.c plain.c filler{4,3,2,1}.c safe.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
