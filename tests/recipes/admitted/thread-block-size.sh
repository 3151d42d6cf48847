#!/bin/bash
# {"verdict": ["ordering"], "why": "mold subtracts the size of the thread-local block, which varies with the link order"}
# shellcheck source=tests/recipes/admitted/thread-block.bash
. "$(dirname "$0")/thread-block.bash"
link a -DSIZE=3 small.c wide.c
link b -DSIZE=3 wide.c small.c
