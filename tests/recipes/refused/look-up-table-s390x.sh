#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arms of a switch are exchanged along with what they return, in a table whose entries are narrower than a jump table's"}
# shellcheck source=tests/recipes/refused/look-up.bash
. "$(dirname "$0")/look-up.bash"
build -O2 --target=s390x-linux-gnu -pie <<'E'
COLOUR(colour, black, P, Q, green)
PICK { T p = colour(i); for (int k = 0; k < j; k++) printf("%d", p[k]); }
E
differ s390x
