#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another unit's thread-local variable, which takes the first one's place, by an offset of three moves"}
# shellcheck source=tests/recipes/refused/two-units.bash
. "$(dirname "$0")/two-units.bash"
thread_locals 20000
echo 'int main(void) { return ONE; }' >> main.c
compile_owners aarch64-linux-gnu-gcc
build aarch64-linux-gnu-gcc -O2 -ftls-model=local-exec -mtls-size=48 -mcmodel=large -fno-pie -no-pie main.c
differ aarch64
