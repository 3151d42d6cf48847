#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "`red - 1` becomes `blue - 1`, which is the address of `__dso_handle`"}
# shellcheck source=tests/recipes/refused/units-trade-arrays.bash
. "$(dirname "$0")/units-trade-arrays.bash" long 'return at(ONE - 1, 1);' clang-19 -O2
[ "$(a/out)" != "$(b/out)" ]
