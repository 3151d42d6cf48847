#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the start of another unit's array is made from its end, which lies in padding"}
# shellcheck source=tests/recipes/refused/units-trade-arrays.bash
. "$(dirname "$0")/units-trade-arrays.bash" 'static _Alignas(128) int' \
    'long sum = 0; for (int *p = ONE + 16; p != ONE;) sum = sum * 3 + at(--p, 0); return sum;' gcc -O2
[ "$(a/out)" != "$(b/out)" ]
