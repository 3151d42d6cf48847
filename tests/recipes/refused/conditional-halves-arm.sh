#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another unit's variable, which takes the first one's place, and the halves of two addresses alternate"}
# shellcheck source=tests/recipes/refused/two-units.bash
. "$(dirname "$0")/two-units.bash"
units 'int NAME = VALUE; void set_NAME(int v) { NAME = v; }'
echo 'int before[10000] = {1}; void clear(void) { before[0] = 0; }' > before.c
echo 'int after[10000] = {1}, other = 5; void wipe(void) { after[0] = 0; }' > after.c
echo 'extern int left, right, other;
__attribute__((noinline)) int pick(int i) { return i ? ONE : other; } int main(int n, char **v) { return pick(n); }' > main.c
AFTER=(after.c)
build arm-linux-gnueabihf-gcc -marm -O2 -fno-pie -no-pie main.c before.c
differ arm
