#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two entries of an indexed table of jumps trade places, and the int3 between them makes each a function"}
cat > stubs.c <<'X'
#define ENTRY(f) ".balign 16, 0xcc\n jmp " f "\n"
__asm__(".text\n.globl stubs\n.balign 16\nstubs:\n" ENTRY("op_open") ENTRY(SECOND) ENTRY(THIRD) ".balign 16, 0xcc\n");
X
cat > x.c <<'X'
int op_open(void) { return 1; } int op_read(void) { return 20; } int op_write(void) { return 300; }
extern char stubs[];
int main(int n, char **v) { __builtin_printf("%d\n", ((int (*)(void))(stubs + 16 * n))()); }
X
gcc -O2 -DSECOND='"op_read"' -DTHIRD='"op_write"' x.c stubs.c -o a/out
gcc -O2 -DSECOND='"op_write"' -DTHIRD='"op_read"' x.c stubs.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
