#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another unit's thread-local variable, which takes the first one's place, by an offset to which the thread pointer is added"}
# shellcheck source=tests/recipes/refused/two-units.bash
. "$(dirname "$0")/two-units.bash"
thread_locals 20000
echo '__attribute__((noinline)) int *at(void) { return &ONE; } int main(void) { return *at(); }' >> main.c
build i686-linux-gnu-gcc -O2 -fno-pie -no-pie main.c base.c room.c
differ i686
