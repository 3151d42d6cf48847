#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "each entry of red is taken, then each of blue, and their owners' addresses pass for bases"}
# shellcheck source=tests/recipes/refused/three-owners.bash
. "$(dirname "$0")/three-owners.bash"
echo 'extern char red[], blue[];' > shared.h
three_owners 'red green blue' 'red green blue' \
    'char ONE[SIZE]; long step(long i) { return ONE[i] += STEP + i; }' \
    'long sum = 0; for (char *at = ONE + 16; at != ONE;) sum = 3 * sum + *(char *)hide(--at); return sum;' clang-19 -O2 -fno-pie -no-pie -s
[ "$(a/out)" != "$(b/out)" ]
