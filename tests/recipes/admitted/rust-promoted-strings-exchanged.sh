#!/bin/bash
# {"verdict": ["ordering"], "why": "two strings that ThinLTO named change places beside the empty string"}
# shellcheck source=tests/recipes/admitted/four-modules.bash
. "$(dirname "$0")/four-modules.bash"
reversed_units lld -O
