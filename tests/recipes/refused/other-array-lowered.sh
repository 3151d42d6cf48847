#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the start of another array is lowered by one, and passes for the end of the one before"}
BEFORE='long third[2] = {1}; long get(long i) { return third[i]; }'
# shellcheck source=tests/recipes/refused/units-trade-arrays.bash
. "$(dirname "$0")/units-trade-arrays.bash" 'static int' \
    'return at(ONE - 1, 1);' clang-19 -O0
[ "$(a/out)" != "$(b/out)" ]
