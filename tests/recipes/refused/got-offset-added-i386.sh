#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function indexes another unit's array, which takes the first one's place, and adds its offset from the GOT last"}
# shellcheck source=tests/recipes/refused/two-units.bash
. "$(dirname "$0")/two-units.bash"
units 'int NAME[2000] = {VALUE, VALUE}; void set_NAME(int v) { NAME[v] = v; }'
echo 'char room[20000] = {1}; void clear(void) { room[0] = 0; }' > room.c
echo 'extern __attribute__((visibility("hidden"))) int left[], right[];
__attribute__((noinline)) int *at(int i) { return &ONE[i]; } int main(int n, char **v) { return *at(n); }' > main.c
build clang-19 --target=i686-linux-gnu -O2 -fvisibility=hidden main.c room.c
differ i686
