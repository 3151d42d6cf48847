#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two stubs of an indexed table trade places, and the int3 between them makes each a function"}
# shellcheck source=tests/recipes/refused/stub-table.bash
. "$(dirname "$0")/stub-table.bash" 'jmp \to' 'stubs + 16 * n'
[ "$(a/out)" != "$(b/out)" ]
