#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "a fixed address is the end of red on one side and lies as far into blue on the other"}
# shellcheck source=tests/recipes/refused/three-owners.bash
. "$(dirname "$0")/three-owners.bash"
echo 'extern short red[], blue[];' > shared.h
LENGTHS='4 8 8' three_owners 'blue red green' 'green blue red' \
    'short ONE[SIZE] = {STEP}; long step(long i) { return ONE[i] += STEP + i; }' \
    'return ((short *)hide(ONE + 4))[-1];' gcc -O2 -fno-pie -no-pie
[ "$(a/out)" != "$(b/out)" ]
