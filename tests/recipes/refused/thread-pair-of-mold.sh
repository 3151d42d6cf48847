#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another unit's thread-local variable, which takes the first one's place, through a pair that mold fills in"}
# shellcheck source=tests/recipes/refused/two-units.bash
. "$(dirname "$0")/two-units.bash"
thread_locals 20000
echo 'int main(void) { return ONE; }' >> main.c
compile_owners gcc
build gcc -O2 -fPIC -fuse-ld=mold -Wl,--no-relax main.c base.o room.o
differ x86_64
