#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "most": 1, "why": "the code is the same bytes, and its imports changed places"}
# shellcheck source=tests/recipes/modules/wasm.bash
. "$(dirname "$0")/wasm.bash"
build a 'host_write(1, host_poke(2, x))' main.o host.o
build b 'host_poke(1, host_write(2, x))' main.o host.o
