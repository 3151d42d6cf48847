#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two entries, each in a section cmds.NAME that a script gathers, change places in an object"}
# shellcheck source=tests/recipes/refused/script-family.bash
. "$(dirname "$0")/script-family.bash" cmds.
