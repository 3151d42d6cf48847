#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "red[i].count becomes blue[i].count, whose owners take only the addresses of later fields"}
# shellcheck source=tests/recipes/refused/three-owners.bash
. "$(dirname "$0")/three-owners.bash"
echo 'struct row { int key, value; long count; }; extern struct row red[], blue[];' > shared.h
three_owners 'red blue green' 'blue green red' \
    'struct row ONE[SIZE]; long step(long i) { long sum = 0; for (int at = 0; at < id(4); at++) sum += id(ONE[at].value += STEP) + id(ONE[at].count += 2 * STEP); return sum; }' \
    'return ONE[i].count;' clang-19 -O2 -s
[ "$(a/out)" != "$(b/out)" ]
