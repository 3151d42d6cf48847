#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a loop counts down through the array of another unit"}
# shellcheck source=tests/recipes/refused/units-trade-arrays.bash
. "$(dirname "$0")/units-trade-arrays.bash" 'static int' \
    'long sum = 0; for (int k = 15; k >= 0; k--) sum = sum * 3 + id(ONE[k]); return sum;' gcc -O2
[ "$(a/out)" != "$(b/out)" ]
