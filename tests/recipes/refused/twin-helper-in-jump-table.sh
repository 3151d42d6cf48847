#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "only one unit's helper has an entry in the table of static keys"}
cat > h.h <<'X'
static int verbose;
__attribute__((noinline)) static int enabled() {
#ifdef TRACED
  asm goto("1: .byte 0x0f, 0x1f, 0x44, 0, 0\n.pushsection jump_table,\"a\"\n.balign 4\n.long 1b-., %l[yes]-., %c0-.\n.popsection" : : "i"(&verbose) : : yes);
#else
  asm goto(".byte 0x0f, 0x1f, 0x44, 0, 0" : : : : yes);
#endif
  return 0;
yes:
  return 1;
}
__attribute__((noinline)) inline int level(int x) { return enabled() + x; }
void enable(int *key);
X
echo '#include "h.h"
int p_run(int x) { enable(&verbose); return level(x) + enabled(); }' > p.cc
echo '#include "h.h"
int q_run(int x) { return level(x) * 3 - enabled(); }' > q.cc
cat > m.cc <<'X'
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
extern const int __start_jump_table[], __stop_jump_table[];
static char *at(const int *e) { return (char *)e + *e; }
void enable(int *key) { for (const int *e = __start_jump_table; e < __stop_jump_table; e += 3) if (at(e + 2) == (char *)key) {
  char *c = at(e); int d = at(e + 1) - c - 5; mprotect((void *)((long)c & -4096), 4096, 7); *c = 0xe9; memcpy(c + 1, &d, 4); } }
int p_run(int); int main(int n, char **) { printf("%d", p_run(n)); }
X
g++ -O2 -c m.cc q.cc; g++ -O2 -DTRACED -c p.cc; g++ m.o p.o q.o -o a/out; g++ m.o q.o p.o -o b/out
[ "$(a/out)" != "$(b/out)" ]
