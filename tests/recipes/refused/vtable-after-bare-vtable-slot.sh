#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "another class is made through a slot of the GOT, and the linker puts its vtable after one that has no functions"}
# shellcheck source=tests/recipes/refused/shades.bash
. "$(dirname "$0")/shades.bash"
link --no-relax
[ "$(a/out)" != "$(b/out)" ]
