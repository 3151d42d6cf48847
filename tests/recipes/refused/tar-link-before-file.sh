#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "Sorting the entries puts a hard link before its file, so it is not unpacked"}
echo one > prog; ln prog alias
tar -cf a/out prog alias
# shellcheck source=tests/recipes/refused/tar-sorted.bash
. "$(dirname "$0")/tar-sorted.bash"
sort_and_unpack
[ -e a/alias ] && [ ! -e b/alias ]
