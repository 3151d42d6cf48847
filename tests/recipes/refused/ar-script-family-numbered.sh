#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "members with the sections cmd_1 and cmd_2, which a script gathers, change places"}
# shellcheck source=tests/recipes/refused/two-gathered-entries.bash
. "$(dirname "$0")/two-gathered-entries.bash" archive 'cmd_*' cmd_1 cmd_2
