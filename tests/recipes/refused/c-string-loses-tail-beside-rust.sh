#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a C string loses its shared tail after a relink, and the program has Rust in it"}
# shellcheck source=tests/recipes/refused/tail-beside-rust.bash
. "$(dirname "$0")/tail-beside-rust.bash" ''
[ "$(a/out)" != "$(b/out)" ]
