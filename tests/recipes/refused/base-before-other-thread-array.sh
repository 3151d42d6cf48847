#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a base before the thread-local block stands for another array, which a new link order puts first"}
# shellcheck source=tests/recipes/refused/thread-arrays.bash
. "$(dirname "$0")/thread-arrays.bash" clang-19 '__builtin_printf("%ld", ONE[n - 1L]);'
[ "$(a/out)" != "$(b/out)" ]
