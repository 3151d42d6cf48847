#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two stubs of a table with a global name trade places in an object"}
# shellcheck source=tests/recipes/refused/differ.bash
. "$(dirname "$0")/differ.bash"
# shellcheck source=tests/recipes/refused/stub-table.bash
. "$(dirname "$0")/stub-table.bash" 'stub_\to: jmp \to' 'stubs + 16 * n' -r -nostdlib
for side in a b; do gcc $side/out -o $side/run; done
PROGRAM=run differ x86_64
