#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "most": 2, "names": ["struct point in .BTF"], "avoids": ["struct path in"], "why": "a member has another type, and its users are no findings"}
# shellcheck source=tests/recipes/modules/btf.bash
. "$(dirname "$0")/btf.bash"
build a int path.o side.o tally.o
build b float tally.o side.o path.o
