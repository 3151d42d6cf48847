#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arms of a switch are exchanged along with what they return, and an access in a loop makes the sum"}
# shellcheck source=tests/recipes/refused/look-up.bash
. "$(dirname "$0")/look-up.bash"
build -O2 --target=aarch64-linux-gnu <<'E'
COLOUR(colour, black + 1, P + 1, Q + 1, green + 1)
PICK { _Pragma("nounroll") for (int k = 0; k <= j; k++) printf("%d", *colour(k)); }
E
differ aarch64
