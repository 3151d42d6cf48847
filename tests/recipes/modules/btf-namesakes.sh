#!/bin/bash
# {"verdict": ["semantic"], "why": "two functions exchange two structs of one name"}
# shellcheck source=tests/recipes/modules/btf.bash
. "$(dirname "$0")/btf.bash"
build a int path.o side.o tally.o
sed -i 's/long weight/char mark/' side.c
sed -i 's/char mark/long weight/' tally.c
build b int path.o side.o tally.o
