#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "a traceback shows the name of a function"}
# shellcheck source=tests/recipes/go/shop.bash
. "$(dirname "$0")/shop.bash"
build a
sed -i 's/total()/tally()/' main.go
build b
