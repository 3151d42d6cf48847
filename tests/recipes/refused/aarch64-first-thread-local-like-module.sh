#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the slots for the first thread-local variable pass for those of the module, since no prefix marks the call, and another comes first"}
# shellcheck source=tests/recipes/refused/first-thread-local.bash
. "$(dirname "$0")/first-thread-local.bash" aarch64-linux-gnu-gcc -O2 -mtls-dialect=trad
run() { aarch64-linux-gnu-gcc main.c "$1/out" -o main && qemu-aarch64 -L /usr/aarch64-linux-gnu ./main; }
[ "$(run a)" != "$(run b)" ]
