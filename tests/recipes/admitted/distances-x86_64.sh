#!/bin/bash
# {"verdict": ["ordering"], "why": "clang's tables of distances are read in the ways that its optimizer picks"}
# shellcheck source=tests/recipes/admitted/shuffled.bash
. "$(dirname "$0")/shuffled.bash"
# shellcheck source=tests/recipes/admitted/distances.bash
. "$(dirname "$0")/distances.bash"
shuffle clang-19 --target=x86_64-linux-gnu -O2 -fPIC -shared x.c
