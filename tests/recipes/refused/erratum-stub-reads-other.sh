#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "the load that a stub holds reads another variable"}
# shellcheck source=tests/recipes/admitted/erratum.bash
. "$(dirname "$0")/../admitted/erratum.bash"
erratum lld '-DUSE="blue"'
[ "$(run a)" != "$(run b)" ]
