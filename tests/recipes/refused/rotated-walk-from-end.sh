#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "a loop walks back from the end of another nameless array, and three of them rotate"}
# shellcheck source=tests/recipes/refused/three-owners.bash
. "$(dirname "$0")/three-owners.bash"
echo 'extern char red[], blue[];' > shared.h
LENGTHS='4 4 4' three_owners 'green blue red' 'red green blue' \
    'char ONE[SIZE] = {STEP}; long step(long i) { return ONE[i] += STEP + i; }' \
    'long sum = 0; for (char *at = ONE + 4; at != ONE;) sum = 3 * sum + *(char *)hide(--at); return sum;' gcc -O2 -s
[ "$(a/out)" != "$(b/out)" ]
