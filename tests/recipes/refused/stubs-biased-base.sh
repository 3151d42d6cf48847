#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two stubs trade places in a table whose base lies before it"}
# shellcheck source=tests/recipes/refused/stub-table.bash
. "$(dirname "$0")/stub-table.bash" 'jmp \to' '((char (*)[16])stubs)[(long)(v[0] ? n + 32 : n) - 32]' -no-pie -fno-pie
[ "$(a/out)" != "$(b/out)" ]
