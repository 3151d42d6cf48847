#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two stubs trade places in a table that only another module indexes"}
cat > l.c <<'X'
#define OP(f, n) __attribute__((visibility("hidden"))) int f(void) { return n; }
OP(op_open, 1) OP(op_read, 20) OP(op_write, 300)
#define ENTRY(f) ".balign 16, 0xcc\n jmp " f "\n"
__asm__(".text\n.globl stubs\n.balign 16\nstubs:\n" ENTRY("op_open") ENTRY(SECOND) ENTRY(THIRD) ".balign 16, 0xcc\n");
X
echo 'extern char stubs[];
int main(int n, char **v) { __builtin_printf("%d", ((int (*)(void))(stubs + 16 * n))()); }' > m.c
gcc -O2 -shared -fPIC -DSECOND='"op_read"' -DTHIRD='"op_write"' l.c -o a/out
gcc -O2 -shared -fPIC -DSECOND='"op_write"' -DTHIRD='"op_read"' l.c -o b/out
gcc -O2 -fPIC m.c -La -l:out -o m
[ "$(LD_LIBRARY_PATH=a ./m)" != "$(LD_LIBRARY_PATH=b ./m)" ]
