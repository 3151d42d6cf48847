#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a base lies before another table, and the two differ in size"}
# shellcheck source=tests/recipes/refused/linked-in-turn.bash
. "$(dirname "$0")/linked-in-turn.bash" 'long red[16] = {3}' 'long blue[8] = {20}' \
    'long ONE[]' 'ONE[n - 1L]' gcc -O2 -fno-pie -no-pie
[ "$(a/out)" != "$(b/out)" ]
