#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an entry of another nameless array is read, and the two differ in size"}
# shellcheck source=tests/recipes/refused/linked-in-turn.bash
. "$(dirname "$0")/linked-in-turn.bash" 'long red[16]' 'long blue[8]' \
    'long ONE[]' 'ONE[2]' gcc -O2 -s
[ "$(a/out)" != "$(b/out)" ]
