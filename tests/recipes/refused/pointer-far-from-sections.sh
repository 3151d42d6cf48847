#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a pointer far outside the image keeps its bytes, and stands for another array"}
# shellcheck source=tests/recipes/refused/tagged.bash
. "$(dirname "$0")/tagged.bash"
build red 0x10000000 blue 0x10000000 -DBIAS=ADDED
differ x86_64
