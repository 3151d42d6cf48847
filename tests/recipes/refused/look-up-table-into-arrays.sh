#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arms of a switch are exchanged along with the arrays that they point into"}
# shellcheck source=tests/recipes/refused/look-up.bash
. "$(dirname "$0")/look-up.bash"
build -O2 <<'E'
COLOUR(colour, black + 1, P + 1, Q + 1, green + 1)
PICK { T p = colour(i); for (int k = 0; k < j; k++) printf("%d", p[k]); }
E
differ x86_64
