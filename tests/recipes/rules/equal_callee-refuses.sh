#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "the helpers have the same code, and each counts in a variable of its own"}
# shellcheck source=tests/recipes/rules/own-helpers.bash
. "$(dirname "$0")/own-helpers.bash"
own_helpers 'static int calls; KEPT static int helper(int x) { return x * ++calls; }'
[ "$(a/out)" != "$(b/out)" ]
