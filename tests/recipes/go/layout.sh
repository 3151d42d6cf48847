#!/bin/bash
# {"verdict": ["ordering"], "why": "the linker shuffles the functions of a stripped program"}
# shellcheck source=tests/recipes/go/shop.bash
. "$(dirname "$0")/shop.bash"
build a -randlayout=1
build b -randlayout=2
