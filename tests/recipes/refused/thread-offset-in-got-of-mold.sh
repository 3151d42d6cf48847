#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another unit's thread-local variable, which takes the first one's place, by an offset in the GOT that reads as an address"}
# shellcheck source=tests/recipes/refused/two-units.bash
. "$(dirname "$0")/two-units.bash"
thread_locals 5000
echo 'int main(void) { return base + ONE; }' >> main.c
build clang-19 --target=aarch64-linux-gnu -O2 -fuse-ld=mold main.c base.c room.c
differ aarch64
