#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "the owner of an array of zeros is paired with a base, since the edit claimed its array first"}
# shellcheck source=tests/recipes/refused/three-owners.bash
. "$(dirname "$0")/three-owners.bash"
echo 'struct row { int key, value; long count; }; extern struct row red[4], blue[4];' > shared.h
LENGTHS='4 4 4' three_owners 'red blue green' 'red blue green' \
    'struct row ONE[SIZE]; long step(long i) { long sum = 0; for (int at = 0; at < id(4); at++) sum += id(ONE[at].value += STEP) + id(ONE[at].count += 2 * STEP); return sum; }' \
    'return ONE[3].count;' gcc -O0 -s -fPIC
[ "$(a/out)" != "$(b/out)" ]
