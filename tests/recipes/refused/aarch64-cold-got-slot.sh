#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a cold part with a branch inherits the page of the GOT, and loads the slot of another variable, which took the place of the first"}
# shellcheck source=tests/recipes/refused/cold-slot.bash
. "$(dirname "$0")/cold-slot.bash"
build 'if (x) x = show(&ONE);'
