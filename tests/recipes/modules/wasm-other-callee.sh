#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "a call with the same index reaches another function"}
# shellcheck source=tests/recipes/modules/wasm.bash
. "$(dirname "$0")/wasm.bash"
build a 'twice(x) + fetch(x)' main.o host.o
build b 'thrice(x) + fetch(x)' main.o host.o
