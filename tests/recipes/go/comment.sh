#!/bin/bash
# {"verdict": ["semantic"], "most": 1, "names": ["lines of shop/main.go"], "why": "a traceback shows the lines that a comment shifts"}
# shellcheck source=tests/recipes/go/shop.bash
. "$(dirname "$0")/shop.bash"
build a
sed -i '1i // A shop.' main.go
build b
