#!/bin/bash
# {"verdict": ["semantic"], "why": "sorting puts a hard link before the symbolic link that it leads to, so it is not unpacked"}
echo one > data; ln -s data prog; ln -P prog alias
tar -cf a/out data prog alias
# shellcheck source=tests/recipes/refused/tar-sorted.bash
. "$(dirname "$0")/tar-sorted.bash"
sort_and_unpack
[ -L a/alias ] && [ ! -L b/alias ]
