#!/bin/bash
# {"verdict": ["ordering"], "why": "objects point at the end of their vtable, whatever follows it"}
# shellcheck source=tests/recipes/rules/bare-vtable.bash
. "$(dirname "$0")/bare-vtable.bash"
echo 'int main() { return sizes(new Hull, new Tile); }' >> hull.cpp
g++ -O2 -ffunction-sections -fdata-sections -c hull.cpp
clang++ -fuse-ld=lld -Wl,--shuffle-sections='.data*=1' -Wl,--shuffle-sections='.text*=1' hull.o -o a/out
clang++ -fuse-ld=lld -Wl,--shuffle-sections='.data*=2' -Wl,--shuffle-sections='.text*=2' hull.o -o b/out
