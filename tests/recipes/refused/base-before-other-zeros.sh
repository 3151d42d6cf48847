#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a base before another nameless array of zeros is handed on"}
# shellcheck source=tests/recipes/refused/zero-arrays.bash
. "$(dirname "$0")/zero-arrays.bash" 'at(ONE - 1, 2)'
[ "$(a/out)" != "$(b/out)" ]
