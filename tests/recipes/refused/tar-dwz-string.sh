#!/bin/bash
# {"verdict": ["semantic"], "names": ["count_a"], "why": "a name changes in the strings of an alternate file that has no usual suffix"}
# shellcheck source=tests/recipes/refused/dwz-string.bash
. "$(dirname "$0")/dwz-string.bash"
for side in a b; do
    (cd $side && programs "count_$side" && dwz -m common.dwz one two && tar -cf out --mtime=@0 one two common.dwz)
done
