#!/bin/bash
# {"verdict": ["semantic"], "most": 1, "names": ["code of main.total"], "why": "the function has its name from .gopclntab, and owns the lines that it shifts"}
# shellcheck source=tests/recipes/go/shop.bash
. "$(dirname "$0")/shop.bash"
build a
sed -i 's/^\treturn$/\tsum++\n&/' main.go
build b
