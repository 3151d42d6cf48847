#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a base in the last byte of a thread-local neighbour is handed on, for another array"}
BEFORE='__thread long third[2] = {1}; long get(long i) { return third[i]; }'
# shellcheck source=tests/recipes/refused/units-trade-arrays.bash
. "$(dirname "$0")/units-trade-arrays.bash" 'static __thread char' \
    'return at(ONE - 1, 1);' gcc -O1 -fPIC -shared
[ "$(run a)" != "$(run b)" ]
