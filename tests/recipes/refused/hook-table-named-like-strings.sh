#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two entries of .rodata.streams change places in an object, a name that begins like .rodata.str1.1"}
# shellcheck source=tests/recipes/refused/object-table.bash
. "$(dirname "$0")/object-table.bash" .rodata.streams entry
