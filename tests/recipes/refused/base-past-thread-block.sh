#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a base after the thread-local block stands for another array, which a new link order puts first"}
# shellcheck source=tests/recipes/refused/thread-arrays.bash
. "$(dirname "$0")/thread-arrays.bash" gcc 'long *volatile base = ONE + 40; __builtin_printf("%ld", base[-39 - n]);'
[ "$(a/out)" != "$(b/out)" ]
