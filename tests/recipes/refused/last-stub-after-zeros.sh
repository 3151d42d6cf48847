#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the last stub of a table follows zeros, and jumps over no-ops to the next function, which is another"}
FIRST='.type stubs, @function; {disp32} jmp zero; .size stubs, 5; .zero 11'
# shellcheck source=tests/recipes/refused/last-stub.bash
. "$(dirname "$0")/last-stub.bash"
[ "$(a/out)" != "$(b/out)" ]
