#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "each helper compares its own address with that of the last one to run"}
# shellcheck source=tests/recipes/rules/own-helpers.bash
. "$(dirname "$0")/../rules/own-helpers.bash"
own_helpers 'inline void *last; KEPT static int helper(int x) { bool is_again = last == (void *)helper; last = (void *)helper; return is_again; }'
[ "$(a/out)" != "$(b/out)" ]
