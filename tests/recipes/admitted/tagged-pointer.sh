#!/bin/bash
# {"verdict": ["ordering"], "why": "a pointer with a tag follows its array"}
# shellcheck source=tests/recipes/refused/tagged.bash
. "$(dirname "$0")/../refused/tagged.bash"
build red '(1ul << 56)' red '(1ul << 56)'
