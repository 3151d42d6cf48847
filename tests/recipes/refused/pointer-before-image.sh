#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a pointer far before the image keeps its bytes, and stands for another array"}
# shellcheck source=tests/recipes/refused/tagged.bash
. "$(dirname "$0")/tagged.bash"
build red -0x100000l blue -0x100000l -DBIAS=ADDED
differ x86_64
