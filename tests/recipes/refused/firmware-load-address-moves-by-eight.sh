#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a section is stored eight bytes later, after a gap that no alignment explains"}
# shellcheck source=tests/recipes/refused/placed-word.bash
. "$(dirname "$0")/placed-word.bash" '} .magic 0x20000000 : AT(@) { *(.v2) }' 0x8000100 0x8000108
[ "$(od -An -j256 -N4 -tx4 a.bin)" != "$(od -An -j256 -N4 -tx4 b.bin)" ]
