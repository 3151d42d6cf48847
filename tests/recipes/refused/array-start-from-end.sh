#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays that only their ends lead to exchange their contents, in a new link order"}
# shellcheck source=tests/recipes/admitted/array-ends.bash
. "$(dirname "$0")/../admitted/array-ends.bash"
link a one.c two.c three.c
unit two '1, 2, 3, 4, 5'
unit one '6, 7, 8, 9, 10'
link b three.c two.c one.c
[ "$(a/out)" != "$(b/out)" ]
