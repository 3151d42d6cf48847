#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the start of another thread-local array is lowered by one, and passes for the end of the one before"}
BEFORE='__thread long third[2] = {1}; long get(long i) { return third[i]; }'
# shellcheck source=tests/recipes/refused/units-trade-arrays.bash
. "$(dirname "$0")/units-trade-arrays.bash" 'static __thread int' \
    'return at(ONE - 1, 1);' aarch64-linux-gnu-gcc -O2
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
