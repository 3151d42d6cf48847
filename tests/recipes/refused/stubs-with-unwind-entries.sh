#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two stubs of an indexed table trade places, and each has an unwind entry"}
# shellcheck source=tests/recipes/refused/stub-table.bash
. "$(dirname "$0")/stub-table.bash" '.cfi_startproc; jmp \to; .cfi_endproc' 'stubs + 16 * n'
[ "$(a/out)" != "$(b/out)" ]
