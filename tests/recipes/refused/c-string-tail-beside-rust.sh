#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a C string ends in another shared tail after a relink, and the program has Rust in it"}
# shellcheck source=tests/recipes/refused/tail-beside-rust.bash
. "$(dirname "$0")/tail-beside-rust.bash" '"removed"'
[ "$(a/out)" != "$(b/out)" ]
