#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the last field of another nameless struct is read, and starts with the same value"}
# shellcheck source=tests/recipes/refused/linked-in-turn.bash
. "$(dirname "$0")/linked-in-turn.bash" 'struct row red = {3, 5, 1}' 'struct row blue = {20, 5, 1}' \
    'struct row ONE' 'ONE.more' gcc -O2 -s
[ "$(a/out)" != "$(b/out)" ]
