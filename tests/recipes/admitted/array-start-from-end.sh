#!/bin/bash
# {"verdict": ["ordering"], "why": "only its end leads to each array, and is the start of another after each link"}
# shellcheck source=tests/recipes/admitted/array-ends.bash
. "$(dirname "$0")/array-ends.bash"
link a one.c two.c three.c
link b three.c two.c one.c
