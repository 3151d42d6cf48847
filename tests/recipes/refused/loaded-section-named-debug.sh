#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two entries of a loaded table named .debug_cmds change places"}
# shellcheck source=tests/recipes/refused/two-gathered-entries.bash
. "$(dirname "$0")/two-gathered-entries.bash" object .debug_cmds .debug_cmds .debug_cmds
