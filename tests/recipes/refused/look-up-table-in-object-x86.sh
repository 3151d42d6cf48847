#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arms of a switch are exchanged along with what they return, and only the table's first entry has a relocation"}
# shellcheck source=tests/recipes/refused/look-up.bash
. "$(dirname "$0")/look-up.bash"
build_objects x86_64 <<'E'
COLOUR(colour, (T)L"wide", P + 1, Q + 1, green + 1)
PICK { printf("%d", *colour(i)); }
E
