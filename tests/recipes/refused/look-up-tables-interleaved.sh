#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arms of a switch are exchanged along with their arrays, and two tables are read before either sum"}
# shellcheck source=tests/recipes/refused/look-up.bash
. "$(dirname "$0")/look-up.bash"
build -O2 -mtune=znver3 <<'E'
COLOUR(colour, black, P, Q, green)
COLOUR(way, green, between, behind, black)
__attribute__((noinline)) void show(T a, T b) { printf("%d %d", *a, *b); }
PICK { show(colour(i), way(j)); }
E
differ x86_64
