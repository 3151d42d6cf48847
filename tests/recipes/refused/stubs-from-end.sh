#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two stubs trade places in a table that is indexed back from its end"}
# shellcheck source=tests/recipes/refused/stub-table.bash
. "$(dirname "$0")/stub-table.bash" 'jmp \to' 'stubs_end - 32 * n'
[ "$(a/out)" != "$(b/out)" ]
