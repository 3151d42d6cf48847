#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the block that mold subtracts grows because a nameless array does"}
# shellcheck source=tests/recipes/admitted/thread-block.bash
. "$(dirname "$0")/../admitted/thread-block.bash"
link a -s -DSIZE=32 small.c wide.c
link b -s -DSIZE=320 small.c wide.c
