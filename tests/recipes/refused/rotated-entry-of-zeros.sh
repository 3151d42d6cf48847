#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "red[2] becomes blue[2], and three nameless arrays of unequal size rotate"}
# shellcheck source=tests/recipes/refused/three-owners.bash
. "$(dirname "$0")/three-owners.bash"
echo 'extern long red[], blue[];' > shared.h
LENGTHS='16 24 20' three_owners 'red blue green' 'blue green red' \
    'long ONE[SIZE]; long step(long i) { return ONE[i] += STEP + i; }' \
    'return ONE[2];' gcc -O2 -s
[ "$(a/out)" != "$(b/out)" ]
