#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "names": ["lies 8 bytes into"], "why": "an entry of another nameless array is read, and passes for a variable that stays where it was"}
# shellcheck source=tests/recipes/refused/zero-arrays.bash
. "$(dirname "$0")/zero-arrays.bash" 'ONE[1]'
[ "$(a/out)" != "$(b/out)" ]
