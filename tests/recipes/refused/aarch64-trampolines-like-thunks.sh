#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two entries of an indexed table of trampolines trade places, and each has the form of mold's thunks"}
cat > x.c <<'X'
int op_open(void) { return 1; } int op_read(void) { return 20; } int op_write(void) { return 300; }
#define ENTRY(f) "adrp x16, " f "\n add x16, x16, :lo12:" f "\n br x16\n"
__asm__(".text\n.globl stubs\n.balign 4\nstubs:\n" ENTRY("op_open") ENTRY(SECOND) ENTRY(THIRD));
extern char stubs[];
int main(int n, char **v) { __builtin_printf("%d\n", ((int (*)(void))(stubs + 12 * n))()); }
X
aarch64-linux-gnu-gcc -O2 -DSECOND='"op_read"' -DTHIRD='"op_write"' x.c -o a/out
aarch64-linux-gnu-gcc -O2 -DSECOND='"op_write"' -DTHIRD='"op_read"' x.c -o b/out
run() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$1/out"; }
[ "$(run a)" != "$(run b)" ]
