#!/bin/bash
# {"verdict": ["ordering"], "why": "ThinLTO's copies of a unit differ only in the units that they refer to"}
# shellcheck source=tests/recipes/admitted/four-modules.bash
. "$(dirname "$0")/four-modules.bash"
reversed_units bfd -O -g -Crelocation-model=static
