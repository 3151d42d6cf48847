#!/bin/bash
# {"verdict": ["ordering"], "why": "GNU ld marks _DYNAMIC and _GLOBAL_OFFSET_TABLE_ as absolute, and they move with their sections"}
echo 'int one(void) { return 1; } int (*const first[])(void) = {one};' > x.c
echo 'int two(void) { return 2; } _Alignas(16) int (*const second[])(void) = {two, two};' > y.c
echo 'int three(void) { return 3; } int (*const third[])(void) = {three};' > z.c
echo 'int main(void) { return 0; }' > main.c
aarch64-linux-gnu-gcc -O2 -Wl,-z,norelro main.c x.c y.c z.c -o a/out
aarch64-linux-gnu-gcc -O2 -Wl,-z,norelro main.c x.c z.c y.c -o b/out
place() { aarch64-linux-gnu-nm "$1" | grep _DYNAMIC; }
[ "$(place a/out)" != "$(place b/out)" ]
