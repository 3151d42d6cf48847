#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a loop steps through an object's look-up table, whose targets lie after it and trade places"}
# shellcheck source=tests/recipes/refused/differ.bash
. "$(dirname "$0")/differ.bash"
# shellcheck source=tests/recipes/refused/relative-table.bash
. "$(dirname "$0")/relative-table.bash"
clang-19 -O2 -c table.c -DA=1 -o a/out
clang-19 -O2 -c table.c -DA=0 -o b/out
for side in a b; do gcc $side/out -o $side/run; done
PROGRAM=run differ x86_64
