#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a tail call right after a call names another function, which the new link order puts next; with a stack aligned to 8 bytes, nothing lies between the two"}
cat > x.c <<'E'
int red(void), blue(void), count;
__attribute__((noinline)) static void tick(void) { count++; }
int pick(int x) { if (x) { tick(); return V(); } return 7; }
E
echo 'int red(void) { return 1; }' > red.c
echo 'int blue(void) { return 2; }' > blue.c
echo 'int pick(int); int main(void) { __builtin_printf("%d", pick(1)); }' > m.c
gcc -Os -mgeneral-regs-only -mpreferred-stack-boundary=3 -DV=red m.c x.c red.c blue.c -o a/out
gcc -Os -mgeneral-regs-only -mpreferred-stack-boundary=3 -DV=blue m.c x.c blue.c red.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
