#!/bin/bash
# {"verdict": ["ordering"], "program": "same", "why": "the surviving copy of an inline function calls an equal helper of another unit"}
# shellcheck source=tests/recipes/rules/own-helpers.bash
. "$(dirname "$0")/own-helpers.bash"
own_helpers 'KEPT static int helper(int x) { try { if (x > 5) throw x; } catch (int) { return __builtin_puts("large"); } return x * 7; }'
[ "$(a/out)" = "$(b/out)" ]
