#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an interpreter keeps its state in global register variables, and its entry assigns them the other way round"}
cat > vm.c <<'END'
#include <stdio.h>
register long acc asm("r14");
register long step asm("r15");
__attribute__((noinline)) void exec(const char *op) {
  for (; *op; op++) if (*op == '-') acc -= step; else printf("%ld\n", acc);
}
__attribute__((noinline)) void enter(const char *code, long x, long y) {
  long old_acc = acc, old_step = step;
  acc = FIRST; step = SECOND;
  exec(code);
  acc = old_acc; step = old_step;
}
int main(int argc, char **argv) { enter(argc > 1 ? argv[1] : "-p", argc + 9, argc); }
END
gcc -O2 -DFIRST=x -DSECOND=y vm.c -o a/out
gcc -O2 -DFIRST=y -DSECOND=x vm.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
