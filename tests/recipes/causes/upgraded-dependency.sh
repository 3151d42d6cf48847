#!/bin/bash
# {"verdict": ["semantic"], "names": ["another version of ruler"], "avoids": ["--map-path", "prefix"], "why": "A directory with another version in its name is an upgrade, and nothing to map away"}
for pair in a:0.29.0 b:0.31.1; do
    mkdir -p "deps/ruler-${pair#*:}"
    echo 'const char *origin(void) { return __FILE__; }' > "deps/ruler-${pair#*:}/ruler.c"
    gcc -g -c "$PWD/deps/ruler-${pair#*:}/ruler.c" -o "${pair%:*}/out"
done
