#!/bin/bash
# {"verdict": ["ordering"], "why": "bfd adds a stub for the Cortex-A53's erratum in one order only"}
# shellcheck source=tests/recipes/admitted/erratum.bash
. "$(dirname "$0")/erratum.bash"
erratum bfd
[ "$(run a)" = "$(run b)" ]
