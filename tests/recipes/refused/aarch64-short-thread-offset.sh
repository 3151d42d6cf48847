#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "with -mtls-size=12, one instruction holds the offset of another thread-local variable"}
unit() { cat > $1.c <<X
__thread int $1 = $2;
int $1_add(int x) { return x + $1 + $2; }
int $1_mul(int x) { return x * ($2 + 2); }
int $1_xor(int x) { return x ^ $2; }
X
}
unit red 1; unit blue 2
cat > main.c <<'X'
#include <stdio.h>
extern __thread int red, blue;
int red_add(int), red_mul(int), red_xor(int), blue_add(int), blue_mul(int), blue_xor(int);
int main(void) { printf("%d %d %d\n", USE, red_add(red_mul(red_xor(5))), blue_add(blue_mul(blue_xor(5)))); }
X
cc="aarch64-linux-gnu-gcc -O2"
$cc -c red.c blue.c
$cc -mtls-size=12 -ftls-model=local-exec -DUSE=red main.c red.o blue.o -o a/out
$cc -mtls-size=12 -ftls-model=local-exec -DUSE=blue main.c blue.o red.o -o b/out
run() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$1/out"; }
[ "$(run a)" != "$(run b)" ]
