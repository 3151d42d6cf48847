#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another unit's thread-local variable, which takes the first one's place, by an offset that is subtracted"}
# shellcheck source=tests/recipes/refused/two-units.bash
. "$(dirname "$0")/two-units.bash"
thread_locals 20000
echo 'int main(void) { return ONE; }' >> main.c
compile_owners i686-linux-gnu-gcc -fno-pie
build i686-linux-gnu-gcc -O2 -fPIC -no-pie main.c base.o room.o
differ i686
