#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two members that add to a loaded table named .debug_cmds change places"}
# shellcheck source=tests/recipes/refused/two-gathered-entries.bash
. "$(dirname "$0")/two-gathered-entries.bash" archive .debug_cmds .debug_cmds .debug_cmds
