#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another unit's thread-local variable, which takes the first one's place, by an offset that the tiny model keeps in the GOT"}
# shellcheck source=tests/recipes/refused/two-units.bash
. "$(dirname "$0")/two-units.bash"
thread_locals 5000
echo 'int main(void) { return base + ONE; }' >> main.c
build aarch64-linux-gnu-gcc -O2 -mcmodel=tiny main.c base.c room.c
differ aarch64
