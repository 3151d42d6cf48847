#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another unit's thread-local variable, which takes the first one's place, so far into the block that its offset reads as an address"}
# shellcheck source=tests/recipes/refused/two-units.bash
. "$(dirname "$0")/two-units.bash"
thread_locals 2300000
echo 'int main(void) { return base + ONE; }' >> main.c
compile_owners clang-19
build clang-19 -O2 -fPIC -ftls-model=local-dynamic -fuse-ld=mold -no-pie main.c base.o room.o
differ x86_64
