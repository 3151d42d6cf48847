#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two floats that begin with a zero byte are exchanged, and a linker keeps them in place"}
echo 'int printf(const char *, ...); float shift(float); int main(int n, char **v) { printf("%g", shift(n)); }' > main.c
echo 'float shift(float value) { return value / FIRST - SECOND; }' > shift.c
echo 'int other(void) { return 1; }' > other.c
ln -s "$(command -v ld.lld-19)" ld
i686-linux-gnu-gcc -O1 -fno-pie -c main.c other.c
i686-linux-gnu-gcc -O1 -fno-pie -static -B. -fno-use-linker-plugin -DFIRST=13.75f -DSECOND=54.125f main.o other.o shift.c -o a/out
i686-linux-gnu-gcc -O1 -fno-pie -static -B. -fno-use-linker-plugin -DFIRST=54.125f -DSECOND=13.75f main.o shift.c other.o -o b/out
[ "$(qemu-i386 a/out)" != "$(qemu-i386 b/out)" ]
