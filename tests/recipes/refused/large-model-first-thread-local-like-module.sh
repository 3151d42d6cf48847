#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the slots for the first thread-local variable pass for those of the module, since the large model has no prefix, and another comes first"}
# shellcheck source=tests/recipes/refused/first-thread-local.bash
. "$(dirname "$0")/first-thread-local.bash" gcc -O0 -mcmodel=large
run() { gcc main.c "$1/out" -o main && ./main; }
[ "$(run a)" != "$(run b)" ]
