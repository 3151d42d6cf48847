#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two values exchange their types, while the functions move"}
# shellcheck source=tests/recipes/go/shop.bash
. "$(dirname "$0")/shop.bash"
build a -randlayout=1
sed -i 's/&nail{2}, &rope{5}/\&rope{2}, \&nail{5}/' main.go
build b -randlayout=2
[ "$(a/out 2>&1)" != "$(b/out 2>&1)" ]
