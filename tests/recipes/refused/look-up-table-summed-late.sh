#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arms of a switch are exchanged along with their arrays, and the entry gets an index before its table's address"}
# shellcheck source=tests/recipes/refused/look-up.bash
. "$(dirname "$0")/look-up.bash"
build -O2 <<'E'
COLOUR(colour, black, P, Q, green)
PICK { T p = colour(i); for (int k = 0; k < j; k++) printf("%d", p[k]); }
E
differ x86_64
