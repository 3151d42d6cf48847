#!/bin/bash
# {"verdict": ["ordering"], "why": "a stack of one size is reserved after an aligned address"}
# shellcheck source=tests/recipes/admitted/scripted.bash
. "$(dirname "$0")/scripted.bash" 8 '. = ALIGN(16); . += 0x400; .data : { *(.data*) }'
