#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another unit's thread-local variable, which takes the first one's place, over 4 KiB from the module's base"}
# shellcheck source=tests/recipes/refused/two-units.bash
. "$(dirname "$0")/two-units.bash"
thread_locals 5000
echo 'int main(void) { return base + ONE; }' >> main.c
compile_owners clang-19
build clang-19 -O2 -fPIC -ftls-model=local-dynamic -mtls-dialect=gnu2 -fuse-ld=mold -no-pie main.c base.o room.o
differ x86_64
