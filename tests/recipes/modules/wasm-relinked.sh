#!/bin/bash
# {"verdict": ["ordering"], "why": "imports, functions and types are renumbered"}
# shellcheck source=tests/recipes/modules/wasm.bash
. "$(dirname "$0")/wasm.bash"
build a 'host_write(twice(x), fetch(x))' host.o main.o
build b 'host_write(twice(x), fetch(x))' main.o host.o
