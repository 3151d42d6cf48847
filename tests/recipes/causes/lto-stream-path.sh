#!/bin/bash
# {"verdict": ["unknown"], "names": ["in part, another directory", "/first", "/second"], "why": "A compressed stream of LTO bytecode holds the directory"}
for pair in a:first b:second; do
    mkdir "${pair#*:}"
    echo 'int twice(int x) { return x * 2; }' > "${pair#*:}/t.c"
    gcc -O2 -flto -frandom-seed=1 -c "$PWD/${pair#*:}/t.c" -o "${pair%:*}/out"
done
