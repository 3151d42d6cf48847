#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "clang takes an address a page before a table, in no section, while three tables rotate"}
# shellcheck source=tests/recipes/refused/three-owners.bash
. "$(dirname "$0")/three-owners.bash"
# shellcheck source=tests/recipes/refused/differ.bash
. "$(dirname "$0")/differ.bash"
echo 'extern long red[], blue[];' > shared.h
three_owners 'red blue green' 'blue green red' 'long ONE[SIZE] = {STEP}; long step(long i) { return ONE[i] += STEP + i; }' \
    'return ONE[id(49) - 48];' clang-19 --target=s390x-linux-gnu -O2 -fno-pie -no-pie
differ s390x
