#!/bin/bash
# {"verdict": ["ordering"], "why": "mold starts RELRO at .tbss, which on one side lies within the section that shares its address"}
echo '_Alignas(16) __thread char zeros[16]; int main(int n, char **v) { return zeros[n & 15]; }' > main.c
echo '__attribute__((aligned(8))) int two(void) { return 2; }' > y.c
gcc -Os -c main.c y.c
start() { readelf -SW "$1" | grep -o 'DYNAMIC *[0-9a-f]*'; }
# The size of the code decides where the data starts.
for size in $(seq 16); do
    echo "int one(int x) { __asm__(\".fill $size, 1, 0x90\"); return x; }" > x.c
    gcc -Os -c x.c
    gcc -fuse-ld=mold main.o x.o y.o -o a/out
    gcc -fuse-ld=mold y.o main.o x.o -o b/out
    [ "$(start a/out)" = "$(start b/out)" ] || exit 0
done
exit 1
