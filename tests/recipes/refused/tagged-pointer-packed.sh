#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a pointer with a tag and a packed relocation keeps its bytes, and leads to another array"}
# shellcheck source=tests/recipes/refused/tagged.bash
. "$(dirname "$0")/tagged.bash"
build red '(0x60ul << 56)' blue '(0x60ul << 56)' -Wl,-z,pack-relative-relocs
differ x86_64
