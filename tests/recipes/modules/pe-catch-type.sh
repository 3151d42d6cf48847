#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "a handler catches another type"}
# shellcheck source=tests/recipes/modules/pe.bash
. "$(dirname "$0")/pe.bash"
build a Low first.o second.o
build b High second.o first.o
