#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an index counts from the middle of another unit's array, and passes for the base of a table beside it"}
BEFORE='long third[2] = {1}; long get(long i) { return third[i]; }'
# shellcheck source=tests/recipes/refused/units-trade-arrays.bash
. "$(dirname "$0")/units-trade-arrays.bash" 'static long' \
    'long *middle = ONE + 2; __asm__("" : "+r"(middle)); return middle[i];' gcc -O2
[ "$(a/out)" != "$(b/out)" ]
