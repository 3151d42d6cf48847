#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a column of another table is read, and the two differ in size"}
# shellcheck source=tests/recipes/refused/linked-in-turn.bash
. "$(dirname "$0")/linked-in-turn.bash" 'struct row red[8] = {{3}}' 'struct row blue[4] = {{20}}' \
    'struct row ONE[]' 'ONE[n - 1].more' gcc -O2 -fno-pie -no-pie
[ "$(a/out)" != "$(b/out)" ]
