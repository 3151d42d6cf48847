#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a loop counts down from the last entry of another nameless array"}
# shellcheck source=tests/recipes/refused/units-trade-arrays.bash
. "$(dirname "$0")/units-trade-arrays.bash" 'int' \
    'long sum = 0; for (int k = 15; k >= 0; k--) sum = sum * 3 + id(ONE[k]); return sum;' gcc -O2 -s
[ "$(a/out)" != "$(b/out)" ]
