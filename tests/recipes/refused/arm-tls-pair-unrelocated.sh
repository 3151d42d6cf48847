#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another thread-local variable, through a pair of GOT slots that the linker filled with no relocation"}
echo 'extern __thread int x, y; int f(void) { return P * 3 - Q; }' > f.c
echo '__thread int x = 11, y = 23; int f(void); int main(void) { __builtin_printf("%d", f()); }' > m.c
build() { arm-linux-gnueabihf-gcc -O2 -fPIC -pie f.c m.c "$@"; }
build -DP=x -DQ=y -o a/out
build -DP=y -DQ=x -o b/out
[ "$(qemu-arm -L /usr/arm-linux-gnueabihf a/out)" != "$(qemu-arm -L /usr/arm-linux-gnueabihf b/out)" ]
