#!/bin/bash
# {"verdict": ["ordering"], "why": "the same types have other numbers"}
# shellcheck source=tests/recipes/modules/btf.bash
. "$(dirname "$0")/btf.bash"
build a int path.o side.o tally.o
build b int tally.o side.o path.o
