#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two entries of .rodata.hook change places in an object, and their names begin with hook"}
# shellcheck source=tests/recipes/refused/object-table.bash
. "$(dirname "$0")/object-table.bash" .rodata.hook hook
