#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "at a fixed address, a pointer with a tag keeps its bytes and leads to another array"}
# shellcheck source=tests/recipes/refused/tagged.bash
. "$(dirname "$0")/tagged.bash"
build red '(1ul << 56)' blue '(1ul << 56)' -fno-pie -no-pie
differ x86_64
