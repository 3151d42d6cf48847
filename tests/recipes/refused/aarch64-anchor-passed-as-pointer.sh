#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a section anchor is passed as the address of its first variable, which is another on each side, and a read of the next variable through it passes for its only use"}
cat > x.c <<'X'
int red = 1, total = 5, blue = 20;
int get(int *);
int f(void) { return get(&COLOUR) + total; }
X
echo 'int f(void); int get(int *p) { return *p; } int main(void) { __builtin_printf("%d", f()); }' > m.c
aarch64-linux-gnu-gcc -O2 -DCOLOUR=red m.c x.c -o a/out
aarch64-linux-gnu-gcc -O2 -DCOLOUR=blue m.c x.c -o b/out
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
