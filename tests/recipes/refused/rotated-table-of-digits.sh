#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "red[c - '0'] becomes blue[c - '0'], and three tables rotate"}
# shellcheck source=tests/recipes/refused/three-owners.bash
. "$(dirname "$0")/three-owners.bash"
echo 'extern long red[], blue[];' > shared.h
three_owners 'red blue green' 'blue green red' \
    'long ONE[SIZE] = {STEP}; long step(long i) { return ONE[i] += STEP + i; }' \
    'return ONE[id(49) - 48];' clang-19 -O2 -fno-pie -no-pie
[ "$(a/out)" != "$(b/out)" ]
