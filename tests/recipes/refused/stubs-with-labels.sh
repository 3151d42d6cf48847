#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two stubs of an indexed table trade places, and each has a label"}
# shellcheck source=tests/recipes/refused/stub-table.bash
. "$(dirname "$0")/stub-table.bash" 'stub_\to: jmp \to' 'stubs + 16 * n'
[ "$(a/out)" != "$(b/out)" ]
