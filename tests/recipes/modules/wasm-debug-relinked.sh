#!/bin/bash
# {"verdict": ["ordering"], "why": "a module with DWARF, linked in another order"}
# shellcheck source=tests/recipes/modules/wasm-debug.bash
. "$(dirname "$0")/wasm-debug.bash"
build a int host.o main.o
build b int main.o host.o
