#!/bin/bash
# {"verdict": ["semantic"], "names": ["count_a"], "why": "a name changes in the strings of an alternate file, whose absolute path starts at the root of the tree"}
# shellcheck source=tests/recipes/refused/dwz-string.bash
. "$(dirname "$0")/dwz-string.bash"
common=/usr/lib/debug/.dwz/package.debug
for side in a b; do
    mkdir -p $side/out/usr/{bin,lib/debug/.dwz}
    (cd $side && programs "count_$side" && dwz -m "out$common" -M $common one two && mv one two out/usr/bin)
done
