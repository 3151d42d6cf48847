#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "red[i - 1] becomes blue[i - 1], and nothing takes the start of any of the arrays"}
# shellcheck source=tests/recipes/refused/three-owners.bash
. "$(dirname "$0")/three-owners.bash"
echo 'extern long red[], blue[];' > shared.h
LENGTHS='4 4 4' three_owners 'red blue green' 'red blue green' \
    'long ONE[SIZE]; long step(long i) { return ONE[id(i + STEP) - STEP] += STEP + i; }' \
    'return ONE[i - 1] + ONE[4 - i];' clang-19 -O2 -fno-pie -no-pie -s
[ "$(a/out)" != "$(b/out)" ]
