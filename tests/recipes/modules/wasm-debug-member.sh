#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "names": ["port::number"], "most": 1, "why": "a module is linked in another order, and a member has another type"}
# shellcheck source=tests/recipes/modules/wasm-debug.bash
. "$(dirname "$0")/wasm-debug.bash"
build a int host.o main.o
build b unsigned main.o host.o
