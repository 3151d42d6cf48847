#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a script sets a word's address within a section, and moves it by 32 bytes"}
# shellcheck source=tests/recipes/refused/placed-word.bash
. "$(dirname "$0")/placed-word.bash" '. = @; *(.v2) }' 0x80001c0 0x80001e0
[ "$(od -An -j448 -N4 -tx4 a.bin)" != "$(od -An -j448 -N4 -tx4 b.bin)" ]
