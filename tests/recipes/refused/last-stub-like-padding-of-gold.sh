#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the last stub of a table jumps over no-ops to the next function, which is another"}
FIRST='stub zero'
# shellcheck source=tests/recipes/refused/last-stub.bash
. "$(dirname "$0")/last-stub.bash"
[ "$(a/out)" != "$(b/out)" ]
