#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two fields of a const struct trade values along with their direct reads, and an unrelated function has its operands exchanged"}
# shellcheck source=tests/recipes/refused/const-fields.bash
. "$(dirname "$0")/const-fields.bash"
echo 'int unrelated(int x, int y) { return A ? x + y : y + x; }' >> k1.c
gcc -O2 -s k1.c k2.c -DA=1 -o a/out
gcc -O2 -s k1.c k2.c -DA=0 -o b/out
[ "$(a/out)" != "$(b/out)" ]
