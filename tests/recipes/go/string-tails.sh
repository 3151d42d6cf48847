#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two Go strings exchange their tails along with the slices of them, far apart"}
# shellcheck source=tests/recipes/go/greetings.bash
. "$(dirname "$0")/greetings.bash"
build a world there 's[3:]' 't[39:]' 1
build b there world 't[39:]' 's[3:]' 1
[ "$(a/out 2>&1)" != "$(b/out 2>&1)" ]
