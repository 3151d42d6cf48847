#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a base in the padding after __dso_handle is handed on, for another array"}
# shellcheck source=tests/recipes/refused/units-trade-arrays.bash
. "$(dirname "$0")/units-trade-arrays.bash" 'long' \
    'return at(ONE - 1, 1);' gcc -O2
[ "$(a/out)" != "$(b/out)" ]
