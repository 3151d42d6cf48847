#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another unit's thread-local variable, which takes the first one's place, through a pair that mold fills in"}
# shellcheck source=tests/recipes/refused/two-units.bash
. "$(dirname "$0")/two-units.bash"
thread_locals 20000
echo 'int main(void) { return ONE; }' >> main.c
ln -s "$(command -v mold)" ld.mold
compile_owners aarch64-linux-gnu-gcc
build aarch64-linux-gnu-gcc -O2 -fPIC -mtls-dialect=trad -fuse-ld=mold -B. main.c base.o room.o
differ aarch64
