#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "another class is made, and the linker puts its vtable after one that has no functions"}
# shellcheck source=tests/recipes/refused/shades.bash
. "$(dirname "$0")/shades.bash"
link --relax
[ "$(a/out)" != "$(b/out)" ]
