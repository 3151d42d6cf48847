#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an indexed base lies before the thread-local block of a library, for another array"}
# shellcheck source=tests/recipes/refused/units-trade-arrays.bash
. "$(dirname "$0")/units-trade-arrays.bash" 'static __thread char' \
    'return ONE[i - 1];' clang-19 -O2 -fPIC -shared
[ "$(run a)" != "$(run b)" ]
