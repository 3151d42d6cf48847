#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a loop steps through clang's relative lookup table, so its entries are not followed, and their targets trade places"}
# shellcheck source=tests/recipes/refused/relative-table.bash
. "$(dirname "$0")/relative-table.bash"
clang-19 --target=x86_64-linux-gnu -O2 table.c -DA=1 -o a/out
clang-19 --target=x86_64-linux-gnu -O2 table.c -DA=0 -o b/out
[ "$(a/out)" != "$(b/out)" ]
