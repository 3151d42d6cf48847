#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses and the link order, and on another path a vector is loaded through the register of their base"}
# shellcheck source=tests/recipes/refused/shared-register.bash
. "$(dirname "$0")/shared-register.bash" 4 2 -O2
[ "$(a/out)" != "$(b/out)" ]
