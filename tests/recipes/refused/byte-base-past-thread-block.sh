#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the base of another array of bytes lies past the thread-local block, with its index for a base register"}
# shellcheck source=tests/recipes/refused/units-trade-arrays.bash
. "$(dirname "$0")/units-trade-arrays.bash" 'static __thread char' \
    'return ONE[id(-99) + 100];' gcc -O2
[ "$(a/out)" != "$(b/out)" ]
