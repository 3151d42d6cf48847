#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a pointer follows its array, and has another tag"}
# shellcheck source=tests/recipes/refused/tagged.bash
. "$(dirname "$0")/tagged.bash"
build red '(1ul << 56)' red '(2ul << 56)'
differ x86_64
