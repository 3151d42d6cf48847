#!/bin/bash
# {"verdict": ["ordering"], "why": "the data is stored at the next multiple of 256 after the constants"}
# shellcheck source=tests/recipes/admitted/scripted.bash
. "$(dirname "$0")/scripted.bash" 104 \
    '.data 0x8100000 : AT(ALIGN(ADDR(.rodata) + SIZEOF(.rodata), 256)) { *(.data*) } /DISCARD/ : { *(.eh_frame) }'
