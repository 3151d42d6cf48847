#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the sections .initcall1 and .initcall2, which a script gathers, change places"}
# shellcheck source=tests/recipes/refused/two-gathered-entries.bash
. "$(dirname "$0")/two-gathered-entries.bash" object '.initcall*' .initcall1 .initcall2
