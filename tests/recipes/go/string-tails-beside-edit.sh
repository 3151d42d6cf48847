#!/bin/bash
# {"verdict": ["semantic"], "names": ["code of main.count", "used by main.main"], "why": "an edited function does not hide that two strings exchange their tails"}
# shellcheck source=tests/recipes/go/greetings.bash
. "$(dirname "$0")/greetings.bash"
build a world there 's[3:]' 't[39:]' 1
build b there world 't[39:]' 's[3:]' 2
[ "$(a/out 2>&1 | head -1)" != "$(b/out 2>&1 | head -1)" ]
