#!/bin/bash
# {"verdict": ["ordering"], "why": "an unwind entry ends a function that a nameless one follows"}
# shellcheck source=tests/recipes/refused/pe-nameless-functions.bash
. "$(dirname "$0")/../refused/pe-nameless-functions.bash"
library a 1:11 2:13 3:19 4:21
library b 4:21 2:13 1:11 3:19
