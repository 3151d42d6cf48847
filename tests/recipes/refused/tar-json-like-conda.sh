#!/bin/bash
# {"verdict": ["semantic"], "why": "a data file is named like the index of a conda package, and its field timestamp changes"}
mkdir a/info b/info
echo '{"video": {"timestamp": 15}}' > a/info/index.json
echo '{"video": {"timestamp": 90}}' > b/info/index.json
for side in a b; do tar -C $side -cf $side/out --mtime=@0 info; done
