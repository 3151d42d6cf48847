#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "the helpers of two units are equal, and what they call is not"}
# shellcheck source=tests/recipes/rules/own-helpers.bash
. "$(dirname "$0")/../rules/own-helpers.bash"
own_helpers 'KEPT static int inner(int x) { return x + 10 * UNIT; } KEPT static int helper(int x) { return inner(x) * 7; }'
[ "$(a/out)" != "$(b/out)" ]
