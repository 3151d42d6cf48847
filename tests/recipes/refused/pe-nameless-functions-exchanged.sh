#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two units exchange their nameless functions, and a relink leaves those in place"}
# shellcheck source=tests/recipes/refused/pe-nameless-functions.bash
. "$(dirname "$0")/pe-nameless-functions.bash"
library a 1:11 2:13 3:19 4:21
library b 4:11 2:13 3:19 1:21
