#!/bin/bash
# {"verdict": ["ordering"], "why": "a C++ DLL with exception handlers and a constructor, linked in another order"}
# shellcheck source=tests/recipes/modules/pe.bash
. "$(dirname "$0")/pe.bash"
build a Low first.o second.o
build b Low second.o first.o
