#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two later fields of an extern const struct trade values along with their direct reads"}
# shellcheck source=tests/recipes/refused/const-fields.bash
. "$(dirname "$0")/const-fields.bash"
gcc -O2 -s k1.c k2.c -DA=1 -o a/out
gcc -O2 -s k1.c k2.c -DA=0 -o b/out
[ "$(a/out)" != "$(b/out)" ]
