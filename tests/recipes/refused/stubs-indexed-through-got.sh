#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two stubs trade places in a table whose address is loaded from the GOT"}
# shellcheck source=tests/recipes/refused/stub-table.bash
. "$(dirname "$0")/stub-table.bash" '.cfi_startproc; jmp \to; .cfi_endproc' 'stubs + 16 * n' -fPIC -Wl,--no-relax
[ "$(a/out)" != "$(b/out)" ]
